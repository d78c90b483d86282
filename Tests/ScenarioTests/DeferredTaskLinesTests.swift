import CommandSupport
import DayfoldFormat
import DayfoldLanguage
import DayfoldSupport
import DayfoldSystem
import TestSupport
import Testing

@testable import DayfoldKit
@testable import DayfoldModel
@testable import DayfoldStore

/// The index defers parsing old lines until a query needs them. These tests check that this changes no result.
@Suite struct DeferredTaskLinesTests {
    private static let routines = """
        - {id: gym, title: Gym, repeat: every 2 days}
        - {id: Gym-b, title: Bins, repeat: every day, since: 2026-11-20, missed: all, zone: Asia/Tokyo, time: "03:00"}
        - {id: mow, title: Mow, repeat: 3 days after done}
        - {id: meet, title: Meet, type: event, repeat: every 2 days}
        """

    private func randomPlan(seed: Int) throws -> PlanSnapshot {
        var random = SeedableRandomGenerator(seed: UInt64(seed))
        let sandbox = try Sandbox([
            "routines.yaml": Self.routines, "dayfold.yaml": seed % 3 == 0 ? "backlog_since: 2026-12-01\n" : "",
        ])
        let days = (-40...2).map { day("2026-12-25") + $0 }
        for (path, date) in days.map({ ("days/\($0).md", $0) }) + [("backlog.md", days[5]), ("projects/a.md", days[9])]
        {
            func dateSuffix() -> String { (random.below(4) == 0 ? random.pick(days) : date).formatted("-%Y%m%d") }
            let tasks = (0..<random.below(5)).map { _ in
                let title =
                    seed > 25 && random.below(3) > 0
                    ? "T\(random.below(6))"
                    : random.pick([
                        "Gym", "gym", "Bins", "Mow", "Étude", "T\(random.below(8))", "U\(random.below(99))",
                        "V\(random.below(99))",
                    ])
                let id =
                    seed > 25 && random.below(5) > 0
                    ? ""
                    : random.pick([
                        "", "", "^abc\(random.below(60))", "^ABC\(random.below(9))", "^abcdefgh\(random.below(9))",
                        "^abcdefg\(random.below(9))", "^gym-2026",
                        "^gym" + dateSuffix(), "^gym" + dateSuffix(), "^Gym-b" + dateSuffix(), "^mow" + dateSuffix(),
                        "^gone" + dateSuffix(),
                        "^"
                            + TaskID.derived(
                                path: "days/\(random.pick([date, days[3]])).md", title: title, rank: random.below(2)),
                    ])
                let field = random.pick([
                    "", "", "#work", "#home #garden project:b", "moved:\(random.pick(days))T10:00",
                    "done:\(random.pick(days))",
                    "after:abc1",
                    "carry:always", "wait:someday", "due:2027-01-01", "from:2026-12-24", "added:2026-12-22T09:00",
                ])
                let body = random.pick([
                    "", "", "", "\n  note \(random.below(3))", "\n\n  ```\n  - [ ] code\n  ```\n  - [x] Step",
                ])
                let bullet = random.pick(["-", "> *", "1."])
                let checkbox = random.pick(["x", "x", "x", "x", "x", "-", " ", " ", " ", seed > 25 ? "x" : ">"])
                return "\(bullet) [\(checkbox)] \(title) \(field) \(id)\(body)\n"
            }
            let event = random.pick([
                "Meet", "Meet ^meet" + dateSuffix(), "Trip until:\(random.pick(days))", "23:00-01:00 Late",
                "Late\n- Late",
            ])
            try sandbox.scratch.write(
                "plan/" + path,
                bytes: random.pick(TextVariant.wholeFile).bytes(of: tasks.joined() + "## Events\n- \(event)\n"))
        }
        return try PlanService(folder: nil, environment: sandbox.environment()).read()
    }

    /// Describes everything about each task that deferred parsing could affect.
    private func descriptions(of tasks: [PlanTask], in collection: TaskCollection) -> [String] {
        tasks.map { task in
            let parts: [Any?] = [
                task.id, collection.shortID(of: task.id), task.line.file.path, task.line.index, task.place,
                task.carryCount,
                task.isDormant,
                task.hasDuplicateID, task.occurrence?.id, task.relatedLines.map(\.line.index), task.mergedLine.notes,
                collection.prerequisites(of: task).map(\.id),
            ]
            return "\(parts)"
        }
    }

    /// From seed 26 on, most lines have no id and share a few titles.
    @Test(arguments: 11...40) func taskQueriesMatchThoseOfAFullyParsedPlan(seed: Int) throws {
        let plan = try randomPlan(seed: seed)
        let deferred = plan.tasks
        let indexed = plan.indexedFiles.tasks
        let lines = plan.indexedFiles.all.flatMap { $0.parse(with: plan.parseOptions).tasks }
        #expect(indexed.summaries.indices.map(indexed.line) == lines)

        // Marking every line as sharing its title prevents any line from being deferred.
        var summaries = indexed.summaries
        for index in summaries.indices { summaries[index].sharesTitleInFile = true }
        let eager = TaskCollection(
            SummarizedLines(
                summaries: summaries, line: { lines[$0] }, labels: indexed.labels,
                positionsThatMayContain: { _, candidates in candidates }),
            routines: plan.routinesFile.routines,
            today: plan.today, settings: plan.settings)
        #expect(eager.activeTasks.count == eager.allTasks.count && deferred.activeTasks.count < deferred.allTasks.count)

        func resultsMatch(_ query: (TaskCollection) -> [PlanTask]) -> Bool {
            descriptions(of: query(deferred), in: deferred) == descriptions(of: query(eager), in: eager)
        }
        #expect(resultsMatch(\.allTasks))
        #expect(resultsMatch { $0.activeAndOpenTasks.filter(\.isOpen) })
        #expect(
            resultsMatch {
                $0.activeTasks.filter {
                    $0.isOpen && ($0.place != .backlog || $0.fields.due != nil || !$0.fields.prerequisiteIDs.isEmpty)
                }
            })
        #expect(resultsMatch { $0.tasksWithUnstableIDs.filter(\.isOpen) })
        #expect(resultsMatch(\.tasksInProjects))
        #expect(deferred.openCount(in: .backlog) == eager.openCount(in: .backlog))
        let groups = eager.backlog().map(\.group)
        #expect(
            BacklogGroup.allCases.allSatisfy { group in deferred.backlogCounts()[group] == groups.count { $0 == group }
            })
        #expect(resultsMatch { $0.backlog(includingHeld: true).map(\.task) })
        let month = plan.today - 30...plan.today + 3
        #expect(resultsMatch { $0.rowsByDay(in: month).sorted { $0.key < $1.key }.flatMap(\.value).map(\.task) })
        #expect(resultsMatch { TaskHistory($0).finishedTasks(in: month).sorted { $0.key < $1.key }.flatMap(\.value) })
        #expect(month.map(TaskHistory(deferred).finishedCount) == month.map(TaskHistory(eager).finishedCount))
        for text in eager.allTasks.map(\.id) + [
            "abc", "ABC1", "abcdefg", "gym", "gym-", "gym-202611", "gym-b", "étude", "t3", "u",
        ] {
            #expect(
                resultsMatch {
                    $0.tasks(matching: text, preferring: { _ in true }, fallingBackTo: { _ in true })
                        + $0.tasks(withID: text)
                },
                "\(text)")
        }
        #expect(eager.allTasks.allSatisfy { deferred.labels(withID: $0.id) == $0.labels })
        let logLines = month.flatMap { day in
            ["gym", "Bins", "Étude", "T3"].map { TimeLogLine(day: day, number: 1, entry: TimeEntry(title: $0)) }
        }
        #expect(
            logLines.map(TimeEntryMatcher(for: logLines, among: deferred).task(of:))
                == logLines.map(TimeEntryMatcher(for: logLines, among: eager).task(of:)))
        for text in ["NOTE 1", "\"note 2\"", "etude", "#work step", "code"] {
            let query = TextQuery(text, normalize: \.foldedForSearch)
            #expect(
                resultsMatch {
                    $0.searchCandidates(for: query.words).filter { query.matchingLines(in: $0.mergedLine) != nil }
                }, "\(text)"
            )
        }
    }

    @Test(arguments: 1...8) func eventsOfOneDayMatchThoseOfALongerRange(seed: Int) throws {
        let plan = try randomPlan(seed: seed)
        let indexed = plan.indexedFiles.events
        #expect(
            indexed.summaries.indices.map(indexed.line)
                == plan.indexedFiles.all.flatMap { $0.parse(with: plan.parseOptions).events }
        )
        let all = plan.events.events(in: plan.today - 60...plan.today + 5)
        for day in plan.today - 16...plan.today + 3 {
            #expect(plan.events.events(in: day...day).map(\.id) == all.filter { $0.days.contains(day) }.map(\.id))
        }
        #expect(all.allSatisfy { plan.events[$0.id]?.id == $0.id })
    }
}
