import Exchange
import PlanModel
import PlanText

/// Adds imported routines to routines.yaml.
extension Draft {
    mutating func place(routines: [Routine], from kinds: [ImportKind], report: inout ImportReport) throws {
        let routines = routines.compactMap { routine -> Routine? in
            var routine = routine
            routine.blueprint.fields.title = routine.title.asTitle
            routine.blueprint.notes = routine.blueprint.notes.asNotes
            if routine.title.isEmpty { report.omit("this routine has no title", at: routine.origin) }
            return routine.title.isEmpty ? nil : routine
        }
        var document = plan.routinesFile.document
        var ids = Set(plan.routinesFile.routines.map(\.id.folded))
        var (new, hasChanged, ranks) = ([YAMLValue](), false, [String: Int]())
        for (var routine, twin) in zip(routines, twins(of: routines)) {
            guard let (item, own) = twin else {
                if routine.id.isEmpty || routine.id.count > 100 || ids.contains(routine.id.folded) {
                    routine.id = Routine.id(from: routine.title, ranks: &ranks, isTaken: ids.contains)
                }
                ids.insert(routine.id.folded)
                report.count(.routines, isNew: true)
                new.append(routine.yaml)
                continue
            }
            var names = differences(of: routine, from: own)
            // todo.txt has its own, plainer words for a rule.
            if "\(routine.terms.recurrence)" != "\(own.terms.recurrence)", kinds != [.todoTxt] {
                names.append("repeat")
            }
            let gone = routine.except.filter { days in
                !own.except.contains { $0.contains(days.lowerBound) && $0.contains(days.upperBound) }
            }
            if routine.kind == .event, routine.id.isEmpty {
                // A calendar's moved instance comes as an event of its own, so its old day must go.
                for day in gone.map(\.lowerBound) {
                    document = try document.appending(.text("\(day)"), to: [.item(item), .key("except")])
                    hasChanged = true
                    let isWritten = plan.events.written.contains {
                        $0.occurrence?.routine.id == own.id && $0.occurrence?.date == day
                    }
                    report.omit(
                        "\(own.title.quoted) now leaves out \(day)"
                            + (isWritten ? ", whose file still has its line" : ""),
                        at: routine.origin)
                }
            } else if gone.contains(where: { $0.upperBound >= plan.today }) {
                names.append("except")
            }
            report.match(.routines, routine.title, differing: names, at: routine.origin)
        }
        if hasChanged || !new.isEmpty { try save(new.isEmpty ? document : document.appending(contentsOf: new)) }
    }

    /// A routine is there already if one has its id and title, or its title, rule and time. Identical ones pair up first.
    private func twins(of routines: [Routine]) -> [(item: Int, routine: Routine)?] {
        func likeness(_ routine: Routine) -> String {
            let since = routine.kind == .event ? routine.terms.since : nil
            return
                "\(routine.title.folded) \(routine.terms.recurrence) \(routine.terms.window?.description ?? "") \(since?.description ?? "")"
        }
        let entries = plan.routinesFile.entries
        var twins = routines.map { new in
            new.id.isEmpty
                ? nil : entries.first { $0.routine.id.folded == new.id.folded && $0.routine.title == new.title }
        }
        let claimed = Set(twins.compactMap { $0?.item })
        var free = Dictionary(grouping: entries.filter { !claimed.contains($0.item) }) { likeness($0.routine) }
        for isExact in [true, false] {
            for (index, new) in routines.enumerated() where twins[index] == nil {
                let position = free[likeness(new)]?.firstIndex {
                    !isExact
                        || (differences(of: new, from: $0.routine) + differences(of: $0.routine, from: new)).isEmpty
                }
                twins[index] = position.flatMap { free[likeness(new)]?.remove(at: $0) }
            }
        }
        return twins
    }

    private func differences(of routine: Routine, from own: Routine) -> [String] {
        // A routine keeps its project as a tag, and of its deadline only the time.
        var item = routine.item
        (item.fields.project, item.fields.due) = (nil, nil)
        var names = Matching.differences(of: item, from: own.item)
        if let time = routine.blueprint.dueTime, time != own.blueprint.dueTime { names.append("due") }
        if let until = routine.terms.until, until != own.terms.until, own.count == nil { names.append("until") }
        if let count = routine.count, count != own.count, routine.id.isEmpty { names.append("count") }
        // The other program moves a task's first day on as it is done.
        if routine.id.isEmpty, !own.terms.recurrence.isAfterDone, let since = routine.terms.since,
            since != own.terms.since, since != plan.today,
            plan.book.series.first(where: { $0.routine.id == own.id })?.first(from: since)?.date != since
        {
            names.append("since")
        }
        return names
    }
}

extension Routine {
    fileprivate var origin: Origin { Origin(source.path, line: source.line + 1) }
}
