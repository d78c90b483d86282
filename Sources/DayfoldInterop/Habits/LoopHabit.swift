import DayfoldLanguage
import DayfoldModel

/// A row of Loop's Habits.csv, or of the table of habits in its database.
struct LoopHabit {
    /// The colours that the database refers to by their index.
    private static let palette = """
        D32F2F E64A19 F57C00 FF8F00 F9A825 AFB42B 7CB342 388E3C 00897B 00ACC1 039BE5 1976D2 303F9F 5E35B1 8E24AA D81B60
        5D4037 303030 757575 AAAAAA
        """.words
    /// The database has a bit for each weekday on which a reminder rings.
    private static let allWeekdays = "127"

    let row: TableRow

    private var name: String { row.cell("name") ?? "" }

    func number(_ cell: String?) throws(PlanError) -> Amount? {
        guard let cell else { return nil }
        guard let amount = Double(cell.folded.escaping([",": "."])).flatMap(Amount.init) else {
            throw PlanError("\(cell.quoted) is not a number", help: "export it again")
        }
        return amount
    }

    /// `marks` is nil if the import lacks the habit's history.
    func add(with marks: [LoopCheckmark]?, to result: inout ParsedImport, in context: ImportContext) throws {
        if marks == nil {
            result.warn("\(name.quoted) has no history here: import Loop's whole zip or folder", at: row.location)
        }
        let marks = marks ?? []
        // Older versions have no column for the type, so it is inferred from the values.
        let isNumerical =
            row.cell("type").map { ["numerical", "1"].contains($0.lookupKey) } ?? marks.contains(where: \.isAmount)
        var history = HabitHistory(Habit(name: name), at: row.location)
        history.habit.type = isNumerical ? .count : .yesNo
        let unit = row.cell("unit")
        history.habit.unit = isNumerical ? unit : nil
        history.habit.color = row.cell("color", parsedBy: Self.parseColor)
        for mark in marks {
            if let value = mark.entryValue(isNumerical: isNumerical) {
                history.add(value, on: mark.day, note: mark.note)
            }
        }
        try parseScheduleAndTarget(into: &history, warningIn: &result)
        parseReminder(into: &history, warningIn: &result)
        // A day without an amount is within a maximum, so such days belong to the history although they get no entry.
        let coveredDays = history.habit.terms.maximum == nil ? [] : marks.map(\.day).filter { $0 <= context.today }
        history.habit.since = coveredDays.min()
        if ["true", "1"].contains(row.cell("archived")?.lookupKey) {
            history.archive(today: context.today)
            history.habit.until = coveredDays.max() ?? history.habit.until
        }
        for text in [row.cell("question"), row.cell("description")].compactMap(\.self) {
            result.warnAboutDescription(text, of: history)
        }
        result.habits.append(history)
    }

    private static func parseColor(_ text: String) -> Color? {
        try? Color.parse(Int(text).flatMap { palette.indices.contains($0) ? "#" + palette[$0] : nil } ?? text)
    }

    private func parseReminder(into history: inout HabitHistory, warningIn result: inout ParsedImport) {
        let weekdays = row.cell("reminderdays") ?? Self.allWeekdays
        guard let hour = row.cell("reminderhour").flatMap({ Int($0) }), (0..<24).contains(hour),
            let minute = row.cell("remindermin").flatMap({ Int($0) }), (0..<60).contains(minute)
        else { return }
        history.habit.reminder = .at(ClockTime(hour: hour, minute: minute))
        if weekdays != Self.allWeekdays {
            result.warn("\(name.quoted) reminded on some weekdays, and now does on all of its days", at: row.location)
        }
    }

    private func parseScheduleAndTarget(into history: inout HabitHistory, warningIn result: inout ParsedImport)
        throws(PlanError)
    {
        let times = try number(row.cell("frequencynumerator", "numrepetitions", "freqnum"))?.rounded ?? 1
        let days = try number(row.cell("frequencydenominator", "interval", "freqden"))?.rounded ?? 1
        let targetCell = row.cell("targetvalue")
        let target = history.habit.type == .count ? try number(targetCell) : nil
        let isAtMost = ["atmost", "1"].contains(row.cell("targettype")?.lookupKey)
        guard var target, isAtMost || target > .zero, (1...9999).contains(times), (1...9999).contains(days) else {
            return try history.setFrequency(times, inDays: days, warningIn: &result)
        }
        // Loop compares the target with the sum over the frequency's days.
        if times < days {
            let per: Schedule.Period = days < 21 ? .week : .month
            history.habit.terms.per = per
            if ![7, 30, 31].contains(days) {
                let scaled = min(Amount(thousandths: target.thousandths * (per == .week ? 7 : 30) / days), .largest)
                result.warn(
                    "\(name.quoted) has \(scaled) a \(per.rawValue), the nearest to \(target) in \(days) days",
                    at: row.location)
                target = scaled
            }
        }
        if isAtMost { history.habit.terms.maximum = target } else { history.habit.terms.minimum = target }
    }
}
