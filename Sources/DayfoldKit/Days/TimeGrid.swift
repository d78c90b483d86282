import DayfoldModel

/// Some days as columns of time, with everything that takes time in them laid out side by side.
///
/// A time is in minutes from the midnight that starts its column's date, so it passes 1,440 if days start after midnight.
package struct TimeGrid: Sendable {
    /// What takes time.
    package enum Subject: Sendable {
        case event(Event)
        /// A task that has a time of its own.
        case task(PlanTask)
        case pin(PinnedBlock)
        /// A block that the schedule has computed.
        case suggestion(WorkSchedule.Block)
    }

    package struct Item: Sendable {
        package let subject: Subject
        package let title: String
        package let minutes: Range<Int>
        /// Whether all of it lies within the day.
        package let isWhole: Bool
        package let overlaps: [Event]
        /// Items that share time stand side by side. This one is in a lane, counted from 0, of `laneCount`.
        package fileprivate(set) var lane = 0
        package fileprivate(set) var laneCount = 1

        /// The minutes that it takes up in the drawing, where even a short one needs room for its title.
        package var drawnMinutes: Range<Int> {
            let length = minutes.isEmpty ? TimeGrid.minutesDrawnWithoutEnd : minutes.count
            return minutes.lowerBound..<minutes.lowerBound + max(length, TimeGrid.shortestDrawnMinutes)
        }
    }

    package struct Column: Sendable {
        package let day: Day
        /// The items by their start.
        package let items: [Item]
        package let allDayEvents: [Event]
        /// The open tasks that are planned for the day, and have no time.
        package let untimedTasks: [PlanTask]
        /// The open tasks that are due on the day, and are not planned for it.
        package let dueTasks: [PlanTask]
        package let away: AwayPeriod?
        /// This is nil without a schedule, and for a day that is over.
        package let load: WorkSchedule.Load?
        package let workingMinutes: [Range<Int>]
        /// The current time, if this is today.
        package let currentMinute: Int?
    }

    private static let shortestDrawnMinutes = 15
    private static let minutesDrawnWithoutEnd = 30

    package let columns: [Column]
    /// The minutes that a day has.
    private let wholeDay: Range<Int>

    /// With a schedule, the grid also has its suggestions and its loads.
    package init(of days: ClosedRange<Day>, in plan: PlanSnapshot, schedule: WorkSchedule? = nil) {
        let wholeDay = plan.settings.dayStarts.seconds / 60..<plan.settings.dayStarts.seconds / 60 + 24 * 60
        let entries = Dictionary(plan.agenda(for: days).entries.map { ($0.date, $0) }) { first, _ in first }
        let suggestions = Dictionary(grouping: schedule?.blocks.filter { $0.pin == nil } ?? [], by: \.day)
        let loads = schedule?.loads ?? []
        self.wholeDay = wholeDay
        columns = days.map { day in
            let midnight = PlanDateTime(day).wallSeconds / 60
            func inColumn(_ minutes: Range<Int>) -> Range<Int> {
                minutes.lowerBound - midnight..<minutes.upperBound - midnight
            }
            func item(_ subject: Subject, _ title: String, _ minutes: Range<Int>, overlaps: [Event] = []) -> Item {
                let shown = inColumn(minutes).clamped(to: wholeDay)
                return Item(
                    subject: subject, title: title, minutes: shown, isWhole: shown == inColumn(minutes),
                    overlaps: overlaps)
            }
            var items = suggestions[day, default: []].map { item(.suggestion($0), $0.title, $0.time) }
            var allDayEvents: [Event] = []
            var untimedTasks: [PlanTask] = []
            for entry in entries[day]?.items ?? [] {
                switch entry {
                case .event(let event, let overlaps):
                    guard let span = event.span, span.count < ClockTime.secondsPerDay else {
                        allDayEvents.append(event)
                        continue
                    }
                    items.append(item(.event(event), event.title, span.inMinutes, overlaps: overlaps))
                case .task(let row, let overlaps):
                    guard row.checkbox != .movedOn else { continue }
                    if let span = plan.timetable.span(of: row.task) {
                        items.append(item(.task(row.task), row.task.title, span.inMinutes, overlaps: overlaps))
                    } else if row.task.isOpen, day >= plan.today {
                        untimedTasks.append(row.task)
                    }
                case .block(let block, let overlaps):
                    items.append(item(.pin(block), block.title, block.span.inMinutes, overlaps: overlaps))
                }
            }
            let away = plan.awayPeriod(on: day)
            let hours = away == nil ? plan.settings.allHours.flatMap { $0.times(on: day...day) } : []
            return Column(
                day: day, items: Self.assigningLanes(to: items), allDayEvents: allDayEvents, untimedTasks: untimedTasks,
                dueTasks: entries[day]?.dueTasks ?? [], away: away, load: loads.first { $0.day == day },
                workingMinutes: hours.map { inColumn($0).clamped(to: wholeDay) }.filter { !$0.isEmpty },
                currentMinute: day == plan.today ? plan.now.wallSeconds / 60 - midnight : nil)
        }
    }

    /// Returns the whole hours, in minutes, that hold every item and some other minutes, or nil if there are neither.
    package func hours(covering others: [Range<Int>]) -> Range<Int>? {
        let all = columns.flatMap { $0.items.map(\.drawnMinutes) } + others.map { $0.clamped(to: wholeDay) }
        guard let first = all.map(\.lowerBound).min(), let last = all.map(\.upperBound).max() else { return nil }
        return first / 60 * 60..<(last + 59) / 60 * 60
    }

    /// Gives each item the first lane that is free. All items of a group that is linked by shared time get equal widths.
    private static func assigningLanes(to unordered: [Item]) -> [Item] {
        var items = unordered.sorted {
            ($0.minutes.lowerBound, -$0.minutes.count) < ($1.minutes.lowerBound, -$1.minutes.count)
        }
        var laneEnds: [Int] = []
        var groupStart = 0
        func endGroup(before end: Int) {
            for index in groupStart..<end { items[index].laneCount = laneEnds.count }
            groupStart = end
            laneEnds = []
        }
        for index in items.indices {
            let minutes = items[index].drawnMinutes
            if laneEnds.allSatisfy({ $0 <= minutes.lowerBound }) { endGroup(before: index) }
            let lane = laneEnds.firstIndex { $0 <= minutes.lowerBound } ?? laneEnds.count
            if lane == laneEnds.count { laneEnds.append(0) }
            laneEnds[lane] = minutes.upperBound
            items[index].lane = lane
        }
        endGroup(before: items.count)
        return items
    }
}
