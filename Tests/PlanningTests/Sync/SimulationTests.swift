import Foundation
import PlanModel
import Testing

@testable import Planning

@Suite struct SimulationTests {
    /// `HISTORIES=10000` runs that many, and `FIRST_HISTORY` starts at another seed.
    private static let seeds = { () -> Range<UInt64> in
        let environment = ProcessInfo.processInfo.environment
        let first = environment["FIRST_HISTORY"].flatMap(UInt64.init) ?? 0
        return first..<first + (environment["HISTORIES"].flatMap(UInt64.init) ?? 60)
    }()

    @Test func devicesConvergeAndNothingIsLostOrCountedTwice() throws {
        var (conflicts, revived) = (0, 0)
        for seed in Self.seeds {
            var history = SimulatedHistory(seed: seed)
            var faults: [String] = []
            do {
                for _ in 0..<30 { try history.advance() }
                faults = try history.settle() ? Self.faults(in: history, revived: &revived) : ["it does not settle"]
            } catch {
                faults = ["\(error)"]
            }
            conflicts += history.devices[0].files.keys.count(where: ConflictCopy.isMarked)
            guard !faults.isEmpty else { continue }
            let files = history.devices[0].contents.map { "\($0):\n\(String(decoding: $1, as: UTF8.self))" }.sorted()
            Issue.record(
                "history \(seed): \(faults)\n\(Self.seeds.count == 1 ? (history.log + files).joined(separator: "\n") : "")"
            )
        }
        #expect(conflicts >= Self.seeds.count)
        print("\(Self.seeds.count) histories, \(conflicts) conflict copies, \(revived) lines with no id brought back")
    }

    private static func faults(in history: SimulatedHistory, revived: inout Int) throws -> [String] {
        let (plan, files) = (try history.plan(on: 0), history.devices[0].contents)
        var faults = history.devices.filter { $0.contents != files }.map { "device \($0.number) differs" }
        faults += files.keys.filter(ConflictCopy.isMarked).map { "\($0) is left" }
        faults += plan.problems.filter { $0.severity == .error }.map(\.reason.message)
        let tasks = Dictionary(grouping: plan.book.tasks, by: \.title)
        if Set(tasks.keys) != history.titles {
            faults.append("tasks: \(history.titles.symmetricDifference(tasks.keys))")
        }
        for (title, found) in tasks {
            // Nothing ties a stale line that has no id to the task that has left its file.
            let isRevived =
                found.count > 1
                && (history.movedWithoutID.contains(title)
                    || (found.count { $0.line.fields.id != nil } == 1 && found.contains { $0.line.fields.moved != nil }))
            if isRevived { revived += 1 } else if found.count > 1 { faults.append("\(title) is there twice") }
            if found.contains(where: { $0.status == .done }) != history.ticked.contains(title) {
                faults.append("the tick on \(title)")
            }
            let counts = history.bodies.filter { $0.value == title }.keys.map { text in
                found.map { task in
                    let body = task.settled.notes + task.settled.subtasks.flatMap { [$0.title] + $0.notes }
                    return body.count { $0.oneLine == text }
                }.max()
            }
            if counts.contains(where: { $0 != 1 }) { faults.append("the notes of \(title): \(counts)") }
        }
        let entries = plan.pages.flatMap(\.entries).map(\.entry.note)
        if entries.sorted() != history.entries.sorted() { faults.append("entries: \(entries)") }
        if plan.habitsFile.habits.map(\.name).sorted() != history.habits.sorted() { faults.append("habits") }
        return faults
    }
}
