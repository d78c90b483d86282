import DayfoldKit
import DayfoldModel

extension Action {
    static let projects = [
        Action("project/add") { context in
            let result = try context.service.addProject(named: context.values["name"], notes: context.values["notes"])
            var response = context.reply(to: result, saying: "Added \(result.value.name.quoted)")
            response.pagePath = projectPath(result.value.name)
            return response
        },
        Action("project/rename") { context in
            let result = try context.service.renameProject(context.values["project"], to: context.values["name"])
            var response = context.reply(to: result, saying: result.value.sentence)
            response.pagePath = projectPath(result.value.newName)
            return response
        },
        Action("project/archive") { context in
            let result = try context.service.archiveProject(named: context.values["project"])
            return context.reply(to: result, saying: "Archived \(result.value.project.name.quoted)")
        },
        Action("project/unarchive") { context in
            let result = try context.service.unarchiveProject(named: context.values["project"])
            return context.reply(to: result, saying: "Brought back \(result.value.project.name.quoted)")
        },
        Action("project/move") { context in
            guard let section = context.values.section else { throw PlanError.noSuchPage }
            let result = try context.service.moveTask(
                context.values.shownItem(), to: section, before: context.values[nonEmpty: "before"])
            return context.reply(to: result, saying: "Moved \(result.value.title.quoted)")
        },
        Action("project/heading") { context in
            let heading = context.values["heading"]
            let result = try context.service.addHeading(heading, toProject: context.values["project"])
            return context.reply(to: result, saying: "Added the heading \(heading.quoted)")
        },
        Action("project/notes") { context in
            try context.withCurrentPlan { plan, service in
                let values = context.values
                let shown = plan.project(named: values["project"])?.sections.first {
                    String($0.index) == values["section"]
                }
                guard let section = values.section, let notes = try values.edits(to: [.notes(of: shown)])["notes"]
                else {
                    return .nothingChanged
                }
                return context.reply(to: try service.setNotes(notes, of: section), saying: "Saved the notes")
            }
        },
        Action("tag/rename") { context in
            let result = try context.service.renameTag(context.values["tag"], to: context.values["name"])
            return context.reply(to: result, saying: result.value.sentence)
        },
    ]
}
