import DayfoldFormat
import DayfoldLanguage
import DayfoldModel
import DayfoldSupport

extension PlanTransaction {
    mutating func logHabit(_ request: HabitLogRequest) throws -> HabitStatus {
        let (habit, amountText) = try request.habitAndAmount(in: plan)
        let day = try plan.day(request.day, prefersPast: true)
        try requireLoggable(habit, on: day)
        let status = request.completesDay ? plan.status(of: habit, on: day) : nil
        if let status, status.isDone { return status }
        let value = try habit.entryValue(
            for: amountText.map(habit.parseAmount) ?? status?.missingAmount, on: day, isTotal: request.isTotal)
        let isRedundant = value == .checked && request.note.oneLine.isEmpty && plan.trackedHabit(habit).isDone(on: day)
        if !isRedundant { try appendEntry(value, of: habit, on: day, at: request.time, note: request.note) }
        try clearSkipIfDone(of: habit, on: day)
        return try finishChange(to: habit, on: day, verb: "log")
    }

    func requireLoggable(_ habit: Habit, on day: Day) throws(PlanError) {
        guard day <= plan.today else { throw PlanError("\(day) has not come yet", help: "log today or an earlier day") }
        if let since = habit.since, day < since {
            throw PlanError(
                "\(habit.name) starts on \(since)",
                help: .perform(.startHabit(on: day), "give the habit an earlier first day"))
        }
        if let until = habit.until, day > until {
            throw PlanError("\(habit.name) is archived since \(until + 1)", help: .perform(.resumeHabit, "resume it"))
        }
    }

    /// Makes a rest day count if the habit was done after all. A skip that cannot be removed safely stays.
    mutating func clearSkipIfDone(of habit: Habit, on day: Day) throws {
        guard plan.firstEntry(of: habit, on: day, where: { $0.value == .skip }) != nil,
            plan.trackedHabit(habit).isDone(on: day)
        else { return }
        do { try withdrawEntries(of: habit, on: day) { $0.value == .skip } } catch is PlanError {}
    }

    /// Removes a day's skip or freeze, which `noun` names, and throws if there is none.
    mutating func clearEntry(_ value: HabitEntry.Value, named noun: String, of habit: Habit, on day: Day) throws
        -> HabitStatus
    {
        guard plan.firstEntry(of: habit, on: day, where: { $0.value == value }) != nil else {
            throw PlanError("\(habit.name) has no \(noun) \(plan.phrase(on: day))", help: .supply(.day, "name its day"))
        }
        try withdrawEntries(of: habit, on: day) { $0.value == value }
        return try finishChange(to: habit, on: day, verb: "clear the \(noun) of")
    }

    /// Cancels the effect of the matching entries. An entry that has a note keeps its line.
    mutating func withdrawEntries(of habit: Habit, on day: Day, where matches: (HabitEntry) -> Bool) throws {
        while let (file, index) = plan.firstEntry(of: habit, on: day, where: matches) {
            try save(file.withdrawingEntry(at: index, of: habit))
            try applyEdits()
        }
    }

    mutating func appendEntry(
        _ value: HabitEntry.Value, of habit: Habit, on day: Day, at time: ClockTime? = nil, note: String = ""
    ) throws {
        let time = unusedEntryTime(from: time ?? plan.now.time ?? .midnight, for: habit, on: day)
        let entry = HabitEntry(habitName: habit.name, time: time, value: value, note: note.oneLine.nfcNormalized)
        try save(markdownFile(for: plan.file(of: day)).logging(entry, of: habit))
        try applyEdits()
    }

    /// A merge identifies an entry by its time, so the entries of one habit and day need different times.
    private func unusedEntryTime(from now: ClockTime, for habit: Habit, on day: Day) -> ClockTime {
        let secondsPerDay = 86400
        let used = Set(plan.entries(of: habit, on: day).compactMap(\.time))
        // A time after the day's last second would be read as its first, so the search then continues backwards.
        let secondsLeft = secondsPerDay - now.seconds(after: plan.settings.dayStarts)
        let offsets = (0..<secondsPerDay).lazy.map { $0 < secondsLeft ? $0 : secondsLeft - 1 - $0 }
        return offsets.map { ClockTime(seconds: now.seconds + $0) }.first { !used.contains($0) } ?? now
    }
}

extension Habit {
    fileprivate func entryValue(for amount: Amount?, on day: Day, isTotal: Bool) throws(PlanError) -> HabitEntry.Value {
        let terms = terms(on: day)
        if type == .yesNo, terms.maximum == nil {
            if let amount, amount > .one {
                throw PlanError("\(name) is a yes-no habit", help: "log it with no amount, or with \"no\"")
            }
            return amount == .zero ? .total(.zero) : .checked
        }
        if let amount { return isTotal && type != .measurement ? .total(amount) : .increment(amount) }
        // Without a daily minimum to stand for, a bare log is one more of whatever is counted.
        let addsOne = terms.maximum != nil || terms.per != nil
        guard !isTotal, type != .measurement, !(addsOne && type == .time) else {
            throw PlanError("this needs an amount of \(name)", help: "give one, like \(exampleAmount)")
        }
        return .increment(addsOne ? .one : terms.defaultAmount)
    }
}
