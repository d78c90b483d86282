import PlanModel
import TestSupport
import Testing

@Suite struct HabitTests {
    /// One mark a day, the last on `today`: a digit is an amount, `s` a skip, `f` a freeze, and `.` nothing.
    private func record(
        _ marks: String, today: String = "2026-03-16", _ define: (inout Habit) -> Void = { _ in }
    ) -> HabitRecord {
        var habit = Habit(name: "H")
        define(&habit)
        var entries: [Day: [HabitEntry]] = [:]
        for (age, mark) in marks.reversed().enumerated() where mark != "." {
            let value: HabitEntry.Value =
                mark.wholeNumberValue.map { .adds(Amount($0)) } ?? (mark == "s" ? .skip : .freeze)
            entries[day(today) - age] = [HabitEntry(habit: "H", time: nil, value: value, note: "")]
        }
        return HabitRecord(habit, entries: entries, today: day(today), weekStarts: .monday)
    }

    private let monday = day("2026-03-16")

    @Test(arguments: [
        ("111", 3), ("11.", 2), ("11..", 0), ("1.11", 2), ("1s1", 2), ("1f1", 2), ("10", 1), ("101", 1), (".", 0),
    ])
    func aStreakCountsBackFromTodayOrElseYesterday(marks: String, streak: Int) {
        #expect(record(marks).streak(on: monday) == streak)
    }

    @Test func eachDayIsJudgedByTheMinimumThenInForce() {
        let record = record("558", today: "2026-03-09") { habit in
            habit.terms.minimum = Amount(5)
            habit.earlier = [.init(until: day("2026-03-08"), terms: habit.terms)]
            habit.terms.minimum = Amount(8)
        }
        #expect(record.streak(on: day("2026-03-09")) == 3)
    }

    @Test func aWeeklyTargetCountsCalendarWeeks() {
        let split = record("11.......") { $0.terms.schedule = .times(2, per: .week) }
        #expect(
            [monday - 8, monday - 7].map { split.progress(around: $0).map { "\($0.done) of \($0.target)" } } == [
                "1 of 2", "1 of 2",
            ])
        #expect(split.streak(on: monday) == 0)
        #expect(
            record("1.1....1.....1.") { $0.terms.schedule = .times(2, per: .week) }.streak(on: monday)
                == 2)
    }

    @Test func aDayIsNotCountedTwiceWhereAWeeklyTargetBecameDaily() {
        let record = record("1..1111") { habit in
            habit.terms.schedule = .times(2, per: .week)
            habit.earlier = [.init(until: monday - 4, terms: habit.terms)]
            habit.terms.schedule = .daily
        }
        #expect(record.streak(on: monday) == 4)
    }

    @Test func unscheduledAndPausedDaysBreakNothing() {
        #expect(
            record("1.1.1..1") { $0.terms.schedule = .weekdays([.monday, .wednesday, .friday]) }.streak(on: monday)
                == 4)
        #expect(
            record("1.1.1.") { $0.terms.schedule = .everyDays(2) }.streak(on: monday) == 3)
        #expect(record("11...1") { $0.pauses = [monday - 3...monday - 1] }.streak(on: monday) == 3)
    }

    @Test func aQuietDayIsWithinAMaximumOnceItIsOver() {
        let record = record("3.2.") { $0.terms.maximum = Amount(2) }
        #expect(record.streak(on: monday) == 2)
        #expect(!record.isDone(on: monday))
    }

    @Test(arguments: [
        ([HabitEntry.Value.adds(Amount(10)), .adds(Amount(5))], 15),
        ([.adds(Amount(10)), .total(Amount(5)), .adds(.one)], 6),
        ([.atLeast(Amount(32)), .adds(Amount(10))], 32), ([.tick], 8), ([.tick, .adds(Amount(10))], 10),
        ([.tick, .total(.zero)], 0),
        ([.nothingYet, .running(offset: 0)], 0),
    ])
    func entriesComeToATotal(values: [HabitEntry.Value], total: Int) {
        var habit = Habit(name: "H")
        habit.terms.minimum = Amount(8)
        let entries = [monday: values.map { HabitEntry(habit: "H", time: nil, value: $0, note: "") }]
        #expect(
            HabitRecord(habit, entries: entries, today: monday, weekStarts: .monday).log(on: monday).total
                == Amount(total))
    }

    @Test func theDayScoreRoundsDownAndNeedsOneDone() {
        let records = ["1", "1.", "1.", "1s"].map { record($0) }
        #expect(DayScore(records, on: monday, threshold: 30).percent == 33)
        #expect([30, 35].map { DayScore(records, on: monday, threshold: $0).isNonZero } == [true, false])
        #expect(!DayScore([record("1.")], on: monday, threshold: 0).isNonZero)
    }

    @Test(arguments: [
        ("8.", nil), ("8..", "Yesterday was zero. Today doesn't have to be."),
        ("83.", "Almost there yesterday! Try 8 today?"),
        ("8...", "Two quiet days. Let's move again."), ("8....", "3 days paused. No worries. Just start small."),
        ("8.......", "You don't need perfect. Just one non-zero today."), ("8..8", nil),
    ])
    func missedDaysGetAHint(marks: String, hint: String?) {
        #expect(record(marks) { $0.terms.minimum = Amount(8) }.hint(on: monday) == hint)
    }

    @Test(arguments: ["every day", "every 3 days", "every mon, wed, fri", "3 times a week", "once a month"])
    func aScheduleReadsBackAsItIsWritten(text: String) throws {
        #expect(try Schedule.read(text).description == text)
    }

    @Test(arguments: ["", "every", "every 0 days", "8 times a week", "every 2 months", "sometimes"])
    func whatIsNoScheduleIsRefused(text: String) {
        #expect(throws: Refusal.self) { try Schedule.read(text) }
    }
}
