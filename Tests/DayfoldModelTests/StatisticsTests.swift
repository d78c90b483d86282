import DayfoldModel
import DayfoldSystem
import Foundation
import TestSupport
import Testing

@Suite struct StatisticsTests {
    private let monday = day("2026-03-16")

    @Test func recentComebacksWeighMost() throws {
        let statistics = StreakStatistics(trackedHabit("11.1...11.").completionSeries)
        #expect(abs(try #require(statistics.resilience) - 0.738456) < 0.000_000_5)
        #expect((statistics.comebackCount, statistics.daysToReturn) == (2, 2))
        #expect((statistics.currentStreak, statistics.bestStreak, statistics.doneDayCount) == (2, 2, 5))
    }

    @Test func withoutAComebackThereIsNoResilience() {
        let statistics = StreakStatistics(trackedHabit("111...").completionSeries)
        #expect(statistics.comebackCount == 0 && statistics.resilience == nil && statistics.daysToReturn == nil)
    }

    @Test func aComebackCenturiesAgoStillHasAWeight() {
        let habit = trackedHabit("1.1" + String(repeating: ".", count: 40_000), today: "2126-03-16")
        #expect(StreakStatistics(habit.completionSeries).resilience == 1)
    }

    @Test func aFrozenDayKeepsTheStreakAndStaysAMiss() {
        let series = trackedHabit("11f1").completionSeries
        #expect((StreakStatistics(series).currentStreak, StreakStatistics(series).comebackCount) == (3, 1))
        #expect(series.rate(in: monday - 6...monday) == CompletionRate(done: 3, total: 4))
    }

    @Test func aFreezeKeepsTheNonZeroStreakIfTheHabitWouldHaveMetTheThreshold() {
        func streak(_ marks: [String]) -> Int {
            StreakStatistics(
                DayScoreHistory(habits: marks.map { trackedHabit($0).completionSeries }, today: monday, threshold: 100)
                    .completionSeries
            ).currentStreak
        }
        #expect((streak(["1f1", "111"]), streak(["1f1", "1.1"])) == (2, 1))
    }

    @Test(arguments: 0..<12 as Range<UInt64>)
    func theStatisticsMatchANaiveImplementation(seed: UInt64) {
        var random = SeedableRandomGenerator(seed: seed)
        for _ in 0..<12 {
            let today = monday + random.below(400)
            let habits = (0...random.below(3)).map { _ in NaiveHabit(today: today, random: &random) }
            let trackedHabits = habits.map(\.tracked)
            for (habit, tracked) in zip(habits, trackedHabits) {
                expect(
                    tracked.completionSeries, toBe: habit.periods,
                    doneDays: habit.days.count { habit.mark(on: $0) == "x" }
                )
                #expect(tracked.streak(on: today) == StreakStatistics(tracked.completionSeries).currentStreak)
                #expect(abs(tracked.strength(on: today) - habit.strength) < 1e-12)
            }

            let threshold = 5 * random.below(21)
            let scores = DayScoreHistory(
                habits: trackedHabits.map(\.completionSeries), today: today, threshold: threshold)
            let periods = (today - NaiveHabit.maxAge...today).compactMap { day -> NaivePeriod? in
                let marks = habits.compactMap { $0.scoredMark(on: day) }
                func suffices(_ kinds: String) -> Bool {
                    let count = marks.count(where: kinds.contains)
                    let isActive = habits.contains { $0.scoredMark(on: day) == "x" && $0.isActive(on: day) }
                    return (isActive || (kinds == "xf" && marks.contains("f")))
                        && count * 100 / marks.count >= threshold
                }
                guard !marks.isEmpty else { return nil }
                #expect(scores[day]?.percent == marks.count { $0 == "x" } * 100 / marks.count)
                #expect(scores[day] == DayScore(trackedHabits, on: day, threshold: threshold))
                return NaivePeriod(days: [day], mark: suffices("x") ? "x" : suffices("xf") ? "f" : ".", doneOn: day)
            }
            expect(scores.completionSeries, toBe: periods, doneDays: periods.count { $0.mark == "x" })
        }
    }

    private func expect(_ series: CompletionSeries, toBe all: [NaivePeriod], doneDays: Int) {
        let today = series.today
        let periods = all.filter { $0.mark == "x" || !$0.days.contains(today) }
        let text = String(periods.map(\.mark))
        let runs = text.split(separator: ".", omittingEmptySubsequences: false).map { $0.count { $0 == "x" } }
        let comebacks = periods.indices.filter { periods[$0].mark == "x" }.map { index in
            (missed: Double(periods[..<index].reversed().prefix { $0.mark != "x" }.count), day: periods[index].doneOn)
        }.filter { $0.missed > 0 }
        let weights = comebacks.map { pow(0.5, Double($0.day.distance(to: today)) / 30) }

        let statistics = StreakStatistics(series)
        #expect(statistics.currentStreak == runs.last && statistics.bestStreak == runs.max(), "\(text)")
        #expect(statistics.doneDayCount == doneDays && statistics.comebackCount == comebacks.count, "\(text)")
        if comebacks.isEmpty {
            #expect(statistics.resilience == nil && statistics.daysToReturn == nil)
        } else {
            let resilience =
                zip(comebacks, weights).map { 2 / ($0.missed + 1) * $1 }.reduce(0, +) / weights.reduce(0, +)
            #expect(abs((statistics.resilience ?? 9) - resilience) < 1e-12, "\(text)")
            #expect(statistics.daysToReturn == comebacks.map(\.missed).reduce(0, +) / Double(comebacks.count))
        }
        for (trend, count) in zip(Trend.recent(today: today, rate: series.rate), [7, 30, 90]) {
            for (rate, ages) in [(trend.rate, 0..<count), (trend.previousRate, count..<2 * count)] {
                let inside = periods.filter { $0.days.contains { ages.contains($0.distance(to: today)) } }
                #expect(rate == CompletionRate(done: inside.count { $0.mark == "x" }, total: inside.count), "\(text)")
            }
        }
    }
}
