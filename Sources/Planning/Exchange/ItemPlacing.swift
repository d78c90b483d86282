import Exchange
import PlanModel
import PlanText

/// Gives imported tasks and events their ids and their lines.
extension Draft {
    mutating func place(tasks: [Item], in additions: inout Additions, report: inout ImportReport) throws {
        let own = plan.book.tasks.filter { !$0.isComputed }.map(plan.item(of:))
        var tasks = tasks.compactMap { tidied($0, report: &report) }
        for index in tasks.indices where tasks[index].fields.id == nil {
            tasks[index].day = tasks[index].fields.done?.day(startingAt: plan.settings.dayStarts) ?? tasks[index].day
        }
        let (new, ids) = Self.identify(tasks, among: own, as: .tasks, report: &report)
        for var task in new {
            task.fields.after = task.fields.after ?? task.afterKey.flatMap { ids[$0] }
            if task.afterKey != nil, task.fields.after == nil, task.fields.box == .open {
                report.omit("\(task.fields.title.quoted) waited for a task that is not in the import", at: task.origin)
            }
            let page = task.day.map { additions.page(of: $0) } ?? additions.page(ofProject: task.fields.project)
            let slot =
                task.day == nil
                ? .anytime : Slot(task.region ?? (task.bucket == nil ? .anytime : .morning), task.bucket)
            if task.day == nil { task.fields.project = nil }
            task.fields.until = nil
            guard let block = Self.block(of: task, for: page, isEvent: false, report: &report) else { continue }
            // A leftover that was typed by hand must not read as copied forward to this line.
            try writeIDs(against: .namesake(title: task.fields.title))
            additions.tasks[page.file, default: []].append((block, .end(of: slot)))
        }
    }

    func place(events: [Item], in additions: inout Additions, report: inout ImportReport) throws {
        let events = events.compactMap { tidied($0, report: &report) }
        for var event in Self.identify(events, among: plan.events.written.map(Item.init), as: .events, report: &report)
            .new
        {
            guard let day = event.day else {
                throw event.origin.problem("this event has no day", help: "nothing was changed; give it one")
            }
            let page = additions.page(of: day)
            if event.fields.until ?? day <= day { event.fields.until = nil }
            // Unlike a task's, an event's notes are read as a part of the page, where they could be headings or tasks.
            event.body = event.body.map { line in
                let start = line.drop { " \t>-*+.)".contains($0) || $0.isNumber }
                let isMarkup = start.first.map("#`~<=".contains) ?? line.contains("-")
                return isMarkup || (start.first == "[" && start.dropFirst(2).first == "]")
                    ? "\\" + line.drop(while: \.isWhitespace) : line
            }
            if let block = Self.block(of: event, for: page, isEvent: true, report: &report) {
                additions.events[page.file, default: []].append(block)
            }
        }
    }

    /// With text that a line can hold. What it cannot goes into the notes.
    private func tidied(_ item: Item, report: inout ImportReport) -> Item? {
        var item = item
        let title = item.fields.title.asTitle
        guard !title.isEmpty, item.day.map(Day.all.contains) != false else {
            report.omit(
                title.isEmpty ? "this has no title" : "\(title.quoted) has a day that cannot be written",
                at: item.origin)
            return nil
        }
        if title.hasSuffix("…"), !item.fields.title.hasSuffix("…") {
            item.body.insert(item.fields.title.oneLine, at: 0)
            report.omit("\(title.quoted) is too long for a title; its notes have the whole", at: item.origin)
        }
        item.fields.title = title
        func isName(_ text: String) -> Bool {
            text.count < 100 && !text.contains { "\"`".contains($0) } && !text.holds("<!--")
        }
        item.fields.at = item.fields.at?.oneLine.printable.words.joined(separator: " ")
        if let place = item.fields.at, !isName(place) {
            item.fields.at = nil
            item.body.insert("At: \(place)", at: 0)
        }
        item.fields.project = item.fields.project?.asTitle.escaping([
            ":": "-", "*": "-", "?": "-", "|": "-", "<": "-", ">": "-",
        ])
        if let name = item.fields.project,
            !isName(name) || (try? Names.project(name)) == nil
                || plan.layout.file(at: "\(plan.layout.projects)/\(name).md", settings: plan.settings) == nil
        {
            item.fields.project = nil
            item.body.insert("Project: \(name)", at: 0)
            report.omit("\(name.quoted) cannot name a project's file, so it is a note", at: item.origin)
        }
        item.fields.tags = item.fields.tags.map(\.printable)
        item.body = Self.tidied(notes: item.body)
        return item
    }

    /// No line is too long to be read, and no fence is left open.
    private static func tidied(notes: [String]) -> [String] {
        func isFence(_ line: String) -> Bool {
            ["```", "~~~"].contains(where: line.drop(while: \.isWhitespace).hasPrefix)
        }
        let lines = notes.flatMap { line -> [String] in
            let scalars = Array(line.printable.unicodeScalars)
            return stride(from: 0, to: max(scalars.count, 1), by: 8000).map {
                String(String.UnicodeScalarView(scalars[$0...].prefix(8000)))
            }
        }
        let hasOpenComment = lines.count { $0.holds("<!--") } > lines.count { $0.holds("-->") }
        let hasOpenFence = lines.count(where: isFence) % 2 == 1
        let safe = lines.map { line in
            (hasOpenFence && isFence(line)) || (hasOpenComment && line.drop(while: \.isWhitespace).hasPrefix("<!--"))
                ? "\\" + line.drop(while: \.isWhitespace) : line
        }
        return Array(safe.drop { $0.oneLine.isEmpty }.reversed().drop { $0.oneLine.isEmpty }.reversed())
    }

    /// The items that the plan lacks, each with an id; and the ids of all by their keys.
    ///
    /// An id is derived from the other program's key, or else from what the item says, so a second run finds the first one's.
    private static func identify(
        _ items: [Item], among own: [Item], as thing: ImportReport.Thing, report: inout ImportReport
    )
        -> (new: [Item], ids: [String: String])
    {
        func likeness(_ item: Item, _ columns: [Column]) -> String {
            columns.map { $0.text(of: item)?.folded ?? "" }.joined(separator: "\n")
        }
        let everything: [Column] = [.title, .status, .day, .start, .due, .tags, .project, .added, .notes]
        var ranks: [String: Int] = [:]
        let named = items.map { item in
            var item = item
            // With the day that it was added, a task is the same one after it has been finished.
            let key =
                item.key
                ?? likeness(
                    item,
                    item.fields.added == nil
                        ? [.title, .day, .start, .due, .project, .tags, .completed, .notes] : [.title, .added])
            let rank = ranks[key, default: 0]
            ranks[key] = rank + 1
            item.fields.id =
                item.fields.id ?? TaskID.derived(path: "import", title: key, rank: item.key == nil ? rank : 0)
            return item
        }
        let wanted = Set(named.map(\.fields.id))
        var taken = Set(own.map(\.fields.id))
        var alike = Dictionary(grouping: own.filter { !wanted.contains($0.fields.id) }) { likeness($0, everything) }
        var (new, ids) = ([Item](), [String: String]())
        for item in named {
            let twin =
                taken.contains(item.fields.id)
                ? item : alike.isEmpty ? nil : alike[likeness(item, everything)]?.popLast()
            if let key = item.key { ids[key] = (twin ?? item).fields.id }
            taken.insert(item.fields.id)
            if twin == nil { new.append(item) } else { report.count(thing, isNew: false) }
        }
        return (new, ids)
    }

    private static func block(of item: Item, for page: Page, isEvent: Bool, report: inout ImportReport) -> TaskBlock? {
        do {
            var block = try TaskBlock(item.fields, for: page, isEvent: isEvent)
            block.adopt(notes: item.body[...], subtasks: [])
            report.count(isEvent ? .events : .tasks, isNew: true)
            return block
        } catch {
            report.omit(error.message, at: item.origin)
            return nil
        }
    }
}

extension Plan {
    func item(of task: PlanTask) -> Item {
        var item = Item(task.fields, notes: task.settled.notes, subtasks: task.settled.subtasks)
        (item.fields.id, item.fields.box, item.fields.project) = (task.id, task.status.box, task.project)
        item.day = book.day(of: task)
        if item.day != nil { (item.region, item.bucket) = (task.line.slot.region, task.line.slot.bucket) }
        return item
    }
}

extension Item {
    /// The tasks that are indented under an event are tasks of their own.
    init(_ event: Event) {
        self.init(event.line.fields, notes: event.line.notes, subtasks: [])
        (fields.id, fields.box, day) = (event.id, event.isCancelled ? .dropped : .open, event.days.lowerBound)
    }
}
