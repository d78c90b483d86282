import DayfoldFormat
import DayfoldModel
import DayfoldStore
import DayfoldSupport

/// Only the periods are written. The pauses of habits and the days off of routines follow from them when the plan is
/// read, so changing a period never touches those that the user has set on a habit or a routine.
extension PlanService {
    /// Records some days away, or changes the period that starts on the same day.
    ///
    /// - Parameters:
    ///   - first: The first day away, which may be in the past.
    ///   - last: The last day away.
    ///   - exceptions: The habits and routines that go on, by name. With nil, an existing period keeps its own.
    ///   - note: What the days are for. With nil, an existing period keeps its own.
    /// - Returns: The period, with what it pauses and skips.
    /// - Throws: `PlanError` if a name matches nothing, or if the days overlap another period.
    @discardableResult
    public func setAway(
        from first: DayInput, to last: DayInput, except exceptions: [String]? = nil, note: String? = nil
    )
        throws -> ChangeResult<AwayStatus>
    {
        try change { transaction in
            let plan = transaction.plan
            let days = try plan.awayDays(from: plan.day(first), to: plan.day(last))
            let old = plan.awayPeriod(startingOn: days.lowerBound)
            let text = (note?.oneLine.nfcNormalized ?? old?.note).flatMap { $0.isEmpty || $0.isNoneKeyword ? nil : $0 }
            let keys = try exceptions?.flatMap(plan.exceptionKeys(for:)).removingDuplicates(by: \.folded)
            let period = AwayPeriod(days, note: text, exceptions: keys ?? old?.exceptions ?? [])
            if old == nil {
                try transaction.save(plan.settingsFile.document.appending(period.yaml, to: [.key("away")]))
            } else {
                try transaction.replaceAwayPeriods(where: { $0.days.lowerBound == days.lowerBound }) {
                    $0 == old ? period : nil
                }
            }
            try transaction.finishAwayChange(label: "away \(days.lowerBound) \(days.upperBound)")
            transaction.warnAboutDeadlines()
            return transaction.plan.status(of: period)
        }
    }

    /// Comes back early on a day, which is today by default. The days before it stay days away.
    /// Returns that day.
    @discardableResult
    public func endAway(backOn input: DayInput? = nil) throws -> ChangeResult<Day> {
        try change { transaction in
            let day = try transaction.plan.day(input)
            _ = try transaction.plan.requireAwayPeriod(on: day)
            try transaction.replaceAwayPeriods(where: { $0.days.contains(day) }) { period in
                guard period.days.lowerBound < day else { return nil }
                return AwayPeriod(period.days.lowerBound...day - 1, note: period.note, exceptions: period.exceptions)
            }
            try transaction.finishAwayChange(label: "away end \(day)")
            return day
        }
    }

    /// Deletes the whole period that contains a day, and returns it. The default is the only period that is not over.
    @discardableResult
    public func cancelAway(on input: DayInput? = nil) throws -> ChangeResult<AwayPeriod> {
        try change { transaction in
            let plan = transaction.plan
            let period = try input.map { try plan.requireAwayPeriod(on: plan.day($0)) } ?? plan.onlyComingAwayPeriod()
            try transaction.replaceAwayPeriods(where: { $0.days.lowerBound == period.days.lowerBound }) { _ in nil }
            try transaction.finishAwayChange(label: "away cancel \(period.days.lowerBound)")
            return period
        }
    }
}

extension PlanTransaction {
    /// Replaces some periods, and removes those for which `replacement` is nil. Other keys and comments stay.
    fileprivate mutating func replaceAwayPeriods(
        where isChosen: (AwayPeriod) -> Bool, with replacement: (AwayPeriod) -> AwayPeriod?
    ) throws {
        var document = plan.settingsFile.document
        for (path, _, old) in plan.settingsFile.awayEntries.reversed() where isChosen(old) {
            guard let new = replacement(old) else {
                document = try document.removingEntry(at: path)
                continue
            }
            guard new != old else { continue }
            document = try document.expandingScalar(at: path, toKey: "since")
            document = try document.setting(path + [.key("until")], to: .text(new.days.upperBound.description))
            if new.note != old.note {
                document = try document.setting(path + [.key("note")], to: new.note.map(YAMLValue.text))
            }
            if new.exceptions != old.exceptions {
                document = try document.settingTexts(path + [.key("except")], to: new.exceptions)
            }
        }
        try save(document)
    }

    /// Removes the untouched lines of occurrences that are now skipped, and gives prepared days those that no longer are.
    fileprivate mutating func finishAwayChange(label: String) throws {
        try requireNoNewErrors()
        _ = try refreshPreparedLines(outdatedSince: original)
        let preparedDays = plan.indexedFiles.all.map(\.file).filter { file in
            guard let day = file.day, day >= plan.today else { return false }
            return original.isAway(on: day) && original.awayPeriod(on: day) != plan.awayPeriod(on: day)
                && plan.isPrepared(file)
        }
        try writeOccurrences(on: Set(preparedDays.compactMap(\.day)))
        self.label = label
    }
}

extension PlanSnapshot {
    /// A longer period is probably a mistake in a year, or a range without an end.
    private static let maxAwayDays = 3 * 366

    /// Returns the days of a new or changed period, or throws if they cannot be one.
    fileprivate func awayDays(from first: Day, to last: Day) throws(PlanError) -> ClosedRange<Day> {
        guard first <= last else {
            throw PlanError(
                "these days would end on \(last), before they start on \(first)", help: "put the earlier day first")
        }
        let days = first...last
        guard days.count <= Self.maxAwayDays else {
            throw PlanError("\(first) to \(last) is more than three years", help: "check the first and the last day")
        }
        if let other = awayPeriods.first(where: { $0.days.overlaps(days) && $0.days.lowerBound != first }) {
            throw PlanError(
                "you are already away \(phrase(for: other))",
                help: "start on \(other.days.lowerBound) to change those days", .perform(.cancelAway, "or cancel them"))
        }
        return days
    }

    /// Returns the names to write for the habits and routines that a text means. Commas can separate several.
    fileprivate func exceptionKeys(for text: String) throws -> [String] {
        let all = possibleAwayExceptions
        let name = text.oneLine.nfcNormalized
        let exact = all.filter { $0.keys.contains { $0.folded == name.folded } }
        if !exact.isEmpty || name.isEmpty || name.isNoneKeyword { return exact.map { $0.keys[0] } }
        if name.contains(",") { return try name.split(separator: ",").map(String.init).flatMap(exceptionKeys(for:)) }
        let matches = TaskCollection.titleMatches(for: name, among: all, title: \.name)
        guard let first = matches.first else {
            throw PlanError(
                "no habit or routine matches \(name.quoted)",
                help: name.suggestion(from: all.map(\.name), else: "give the name of a habit or the title of a routine")
            )
        }
        guard matches.count > 1 else { return [first.keys[0]] }
        throw AmbiguousMatchError(
            reason: PlanError("\(name.quoted) matches \(matches.count) things", help: "give more of the name"),
            choices: matches.map { ("-", $0.name) })
    }

    fileprivate func requireAwayPeriod(on day: Day) throws(PlanError) -> AwayPeriod {
        if let period = awayPeriod(on: day) { return period }
        throw PlanError(
            "you are not away \(phrase(on: day))", help: "name one of your days away", .list(.listAwayPeriods))
    }

    fileprivate func onlyComingAwayPeriod() throws(PlanError) -> AwayPeriod {
        let coming = awayPeriods.filter { !$0.isOver(on: today) }.removingDuplicates(by: \.days.lowerBound)
        if coming.count == 1 { return coming[0] }
        throw PlanError(
            coming.isEmpty ? "no days away are planned" : "\(coming.count) periods away are planned",
            help: "name a day of the period to cancel", .list(.listAwayPeriods))
    }
}

extension AwayPeriod {
    /// The note is not called `name` or `title`, because a merge would then take two holidays with one name for one.
    var yaml: YAMLValue {
        var pairs = [YAMLValue.Pair("since", .text("\(days.lowerBound)")), .init("until", .text("\(days.upperBound)"))]
        if let note { pairs.append(.init("note", .text(note))) }
        if !exceptions.isEmpty { pairs.append(.init("except", .list(exceptions.map(YAMLValue.text)))) }
        return .map(pairs)
    }
}

extension PlanSnapshot {
    /// Returns the period that `setAway` from this day changes.
    fileprivate func awayPeriod(startingOn day: Day) -> AwayPeriod? { awayPeriods.last { $0.days.lowerBound == day } }

    /// Throws if `setAway` from this day would change a period, instead of adding one.
    package func requireNoAwayPeriod(startingOn first: DayInput) throws(PlanError) {
        guard let period = awayPeriod(startingOn: try day(first)) else { return }
        throw PlanError("you are already away \(phrase(for: period))", help: "change those days, or choose others")
    }
}
