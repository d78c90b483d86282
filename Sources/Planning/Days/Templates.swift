import PlanModel
import PlanText
import UnicodeText

extension Plan {
    /// By its name, or words of it.
    func template(_ reference: String) throws -> Template {
        try settings.allTemplates.only(named: reference, as: "template", by: \.name)
    }

    /// What a template would put on a day.
    func blueprints(of template: Template, on day: Day) throws -> [Blueprint] {
        var context = phrasing
        context.today = day
        return try template.items.map { item in
            switch item {
            case .task(var blueprint):
                blueprint.fields = blueprint.fields(on: day, settings: settings)
                return blueprint
            case .text(let text):
                let reading = try QuickAdd(text, context, given: [.day, .repeat])
                var blueprint = Blueprint(try AddRequest(text).fields(of: reading, in: self))
                (blueprint.region, blueprint.bucket) = (reading.region, reading.bucket)
                return blueprint
            }
        }
    }

    package func titles(of template: Template) -> [String] {
        (try? blueprints(of: template, on: today))?.map(\.fields.title) ?? []
    }

    package func json(of template: Template) -> JSON {
        JSON(["name": template.name, "own": settings.templates.contains(template), "tasks": titles(of: template)])
    }
}

extension Draft {
    /// Adds the tasks whose titles the day does not have yet. One whose bucket is full goes to Anytime.
    package mutating func useTemplate(_ reference: String, day phrase: String?) throws -> (
        name: String, day: Day, tasks: [PlanTask]
    ) {
        let (template, day) = (try plan.template(reference), try plan.day(orToday: phrase))
        let present = Set(plan.book.rows(on: day).map(\.task.title.folded))
        var ids: [String] = []
        for blueprint in try plan.blueprints(of: template, on: day)
        where !present.contains(blueprint.fields.title.folded) {
            let wanted = blueprint.slot(at: blueprint.fields.window?.start, settings: plan.settings)
            let slot = plan.book.hasRoom(in: .day(day, wanted)) ? wanted : .anytime
            var place = PlaceRequest()
            (place.day, place.region, place.bucket) = (day.description, slot.region, slot.bucket)
            ids.append(
                try insert(blueprint.fields, at: place) {
                    $0.adopt(notes: blueprint.notes[...], subtasks: blueprint.subtasks[...])
                }.task.id)
        }
        label = "template \(template.name.quoted)"
        return (template.name, day, ids.compactMap { plan.book[$0] })
    }

    /// From a day's tasks, apart from dropped ones and those that a routine gives.
    package mutating func saveTemplate(_ typed: String, day phrase: String?) throws -> Template {
        let name = try Names.label(typed.composed, as: "template's name")
        let day = try plan.day(orToday: phrase, looksBack: true)
        let rows = plan.book.rows(on: day).filter { $0.box != .dropped && $0.task.occurrence == nil }
        guard !rows.isEmpty else {
            throw Refusal(
                "there are no tasks \(plan.words(on: day)) to make a template of",
                help: "add some, or name another day with --day", plainly: "add some first")
        }
        try save(.template, named: name, as: .list(rows.map { .map(Blueprint($0.task, in: $0.slot).pairs) }))
        return try plan.template(name)
    }
}

extension Blueprint {
    /// What another task like this one would have.
    init(_ task: PlanTask, in slot: Slot?) {
        self.init(task.fields)
        (region, bucket) = (slot?.region, slot?.bucket)
        (notes, subtasks) = (task.settled.notes, task.settled.subtasks)
    }
}
