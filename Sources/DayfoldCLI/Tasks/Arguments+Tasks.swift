import DayfoldKit
import DayfoldModel

extension Arguments {
    var taskChanges: TaskChanges {
        var texts = values(of: TaskField.self).filter { TaskField.editable(except: .tag).contains($0.key) }
        // Each `--after` adds to the list, and the value "none" empties it first.
        texts[.after] = all(.after).first(where: \.isNoneKeyword)
        return TaskChanges(
            title: self[.title], notes: self[.notes], appendedNote: self[.appendedNote],
            fields: FieldChanges(texts: texts), addedTags: all(.tag), removedTags: all(.untag),
            addedPrerequisites: all(.after).filter { !$0.isNoneKeyword }, removedPrerequisites: all(.notAfter))
    }

    func addRequest() throws -> AddRequest {
        AddRequest(
            text(), isLiteral: has(.literal), place: try placeRequest(), details: taskChanges,
            routine: FieldChanges(texts: values(of: RoutineField.self)), subtasks: all(.subtask))
    }

    /// Returns the tasks that `--filter` or the words name. By default, the words are all of the operands.
    func taskSelection(words: [String]? = nil) throws(UsageError) -> TaskSelection {
        let words = words ?? operands
        guard words.isEmpty == has(.filter) else {
            throw UsageError("\(command.name) needs \(words.isEmpty ? "TASK" : "either TASK or --filter")", in: command)
        }
        return self[.filter].map(TaskSelection.filter) ?? .words(words)
    }

    /// The operands of a command whose form is `TASK... SOMETHING`.
    var taskAndLastOperand: (task: Reference<PlanTask>, last: String) {
        (.matching(operands.dropLast().joined(separator: " ")), operands.last ?? "")
    }

    /// The operands, split into the words that name tasks and the phrases after them that name a place.
    var taskAndPlaceWords: (tasks: [String], place: [String]) {
        var (tasks, place) = PlaceRequest.splitPhrases(offEndOf: operands, keeping: has(.filter) ? 0 : 1)
        if tasks.count > 1, !place.isEmpty, tasks.last?.folded == "to" { tasks.removeLast() }
        // If nothing names a place, the last word was meant to, and the error should be about that word.
        if place.isEmpty, tasks.count > 1, ![.day, .region, .bucket, .backlog, .before, .swap].contains(where: has) {
            place = [tasks.removeLast()]
        }
        return (tasks, place)
    }

    /// Returns the place that the options give, with any phrases that name a region, a bucket, the Backlog or a day.
    func placeRequest(words: [String] = []) throws -> PlaceRequest {
        var request = try PlaceRequest(
            day: self[.day].map(DayInput.phrase), regionWord: self[.region], bucketWord: self[.bucket])
        if has(.backlog) { request.isBacklog = true }
        request.swappedTask = self[.swap].map(Reference.matching)
        try request.add(phrases: words)
        return request
    }
}
