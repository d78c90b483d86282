import DayfoldModel
import DayfoldSupport

/// A 1-3-5 day that follows the schedule. It gives a slot to each task that has a block that day and no region yet.
public struct DayProposal: Sendable {
    /// One task of the proposal.
    public struct Item: Sendable {
        /// The task, which is in the Backlog, on an earlier day or in the day's Anytime.
        public let task: PlanTask
        /// The slot, which is in the region of the task's first block.
        public let slot: Slot
        /// The task's blocks on the day.
        public let blocks: [WorkSchedule.Block]
        /// Whether the task has more blocks on other days. Accepting the proposal then pins those of this day.
        public let continues: Bool

        /// The minutes that the task gets that day.
        public var minutes: Int { blocks.reduce(0) { $0 + $1.minutes } }
    }

    /// A task this short is Misc, unless it has high priority.
    private static let longestChore = 15

    /// The day of the plan.
    public let day: Day
    /// The tasks in display order. They fit in the room that the day's own tasks leave.
    public let items: [Item]
    private let plan: PlanSnapshot

    init(for day: Day, in plan: PlanSnapshot) {
        let schedule = plan.schedule(for: day...day)
        let pressingIDs = Set(plan.outlook.pressingTasks.map(\.id))
        let blocksByTask = Dictionary(grouping: schedule.blocks, by: \.task?.id)
        let tasks = schedule.blocks.compactMap(\.task).removingDuplicates(by: \.id).filter {
            Self.needsSlot($0, on: day, in: plan)
        }
        func rank(_ task: PlanTask) -> (Int, Int, Int) {
            let minutes = blocksByTask[task.id, default: []].reduce(0) { $0 + $1.minutes }
            return (pressingIDs.contains(task.id) ? 0 : 1, task.effectivePriority.sortOrder, -minutes)
        }
        var counts = plan.tasks.occupants(on: day).mapValues(\.count)
        var items: [Item] = []
        for task in tasks.sorted(by: { rank($0) < rank($1) }) {
            let blocks = blocksByTask[task.id, default: []]
            let region = plan.settings.region(at: blocks[0].timeRange.start)
            let isChore =
                task.effectivePriority == .low
                || (-rank(task).2 <= Self.longestChore && task.effectivePriority != .high)
            // A Must-Do that waits for another task of its region could lock that task.
            let waitsInRegion = plan.openPrerequisites(of: task).contains { prerequisite in
                blocksByTask[prerequisite.id]?.contains { plan.settings.region(at: $0.timeRange.start) == region }
                    == true
            }
            var buckets: [Bucket] =
                isChore && !pressingIDs.contains(task.id) ? [.misc, .complementary] : Bucket.allCases
            if waitsInRegion { buckets.removeAll { $0 == .mustDo } }
            guard
                let bucket = buckets.first(where: {
                    counts[Slot(region, $0), default: 0] < plan.settings.limit(for: $0)
                })
            else { continue }
            counts[Slot(region, bucket), default: 0] += 1
            let continues = schedule.blocks(of: task).count > blocks.count
            items.append(Item(task: task, slot: Slot(region, bucket), blocks: blocks, continues: continues))
        }
        self.day = day
        self.plan = plan
        self.items = Slot.all.flatMap { slot in items.filter { $0.slot == slot } }
    }

    /// A task that the user has just put off is not proposed for today.
    private static func needsSlot(_ task: PlanTask, on day: Day, in plan: PlanSnapshot) -> Bool {
        guard task.fields.timeRange == nil else { return false }
        guard case .day(let ownDay, let slot) = task.place else {
            return day != plan.today || !plan.wasDecidedToday(task)
        }
        return task.occurrence == nil && (ownDay < day || (ownDay == day && slot == .anytime))
    }
}

extension PlanSnapshot {
    /// Returns a 1-3-5 day that follows the schedule.
    public func proposal(for day: Day) -> DayProposal { DayProposal(for: day, in: self) }
}

extension DayProposal: JSONValue {
    package var json: JSON {
        items.map { item in
            JSON([
                "task": plan.json(of: item.task), "region": item.slot.region.rawValue,
                "bucket": item.slot.bucket?.rawValue,
                "minutes": item.minutes,
            ])
        }.json
    }
}
