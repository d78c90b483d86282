package enum Box: Sendable {
    case open, started, done, dropped
    /// `[>]`: planned for this day, and moved on.
    case movedOn

    package var isClosed: Bool { self == .done || self == .dropped }
}

package enum Priority: String, Keyword, Sendable {
    case high, medium, low

    package static let noun = "priority"
}

package enum Carry: String, Keyword, Sendable {
    case always, once

    package static let noun = "way to carry a task"
    package static let synonyms: [String: Carry] = ["sticky": .always]
}

package enum Wait: Hashable, Sendable, CustomStringConvertible {
    case until(Day)
    case someday

    package var description: String {
        if case .until(let day) = self { day.description } else { "someday" }
    }

    package func isOver(on today: Day) -> Bool {
        if case .until(let day) = self { day <= today } else { false }
    }
}

package enum Reminder: Hashable, Sendable, CustomStringConvertible {
    case at(ClockTime)
    /// Minutes before the task starts.
    case before(Amount)

    package var description: String {
        switch self {
        case .at(let time): time.description
        case .before(let minutes): "-" + minutes.asMinutes
        }
    }

    package static func read(_ text: String) throws(Refusal) -> Reminder {
        try Cursor.whole(text, as: "a reminder", example: "13:45 or -15m") { cursor throws(Refusal) in
            try cursor.takeReminder()
        }
    }
}

extension Cursor {
    package mutating func takeReminder() throws(Refusal) -> Reminder? {
        try attempt { cursor throws(Refusal) in
            cursor.take("-") ? try cursor.takeMinutes().map(Reminder.before) : try cursor.takeTime().map(Reminder.at)
        }
    }
}

/// What a task's own line says. Stamps have their dates, even where the line leaves them out.
package struct TaskFields: Hashable, Sendable {
    package var box = Box.open
    package var title: String
    package var window: Window?
    package var priority: Priority?
    package var estimate: Amount?
    package var spent: Amount?
    package var tags: [String] = []
    package var project: String?
    package var due: Moment?
    package var wait: Wait?
    package var after: String?
    package var remind: Reminder?
    package var at: String?
    package var carry: Carry?
    /// Only events have it.
    package var until: Day?
    package var added: Moment?
    package var done: Moment?
    package var moved: Moment?
    package var reopened: Moment?
    package var from: Moment?
    package var id: String?
    /// Fields whose value could not be read, as they were typed.
    package var unread: [String] = []

    package init(title: String) {
        self.title = title
    }

    /// Takes what it lacks of what another line says about the task itself.
    package mutating func inherit(from other: TaskFields) {
        (due, priority, estimate) = (due ?? other.due, priority ?? other.priority, estimate ?? other.estimate)
        tags += other.tags.filter { !hasTag($0) }
    }

    package func hasTag(_ tag: String) -> Bool { tags.contains { $0.folded == tag.folded } }
}

package struct Subtask: Hashable, Sendable {
    package var title: String
    package var box: Box
    /// 0 for a child of the task itself.
    package var depth: Int
    package var notes: [String]

    package init(title: String, box: Box, depth: Int = 0, notes: [String] = []) {
        self.title = title
        self.box = box
        self.depth = depth
        self.notes = notes
    }
}

/// A task as one file has it. Several lines can be one task: see `TaskBook`.
package struct TaskLine: Equatable, Sendable {
    package let file: PlanFile
    /// From 0.
    package let index: Int
    package let slot: Slot
    package var fields: TaskFields
    /// Lines of Markdown, without their common indent.
    package var notes: [String]
    package var subtasks: [Subtask]

    package init(file: PlanFile, index: Int, slot: Slot, fields: TaskFields, notes: [String], subtasks: [Subtask]) {
        self.file = file
        self.index = index
        self.slot = slot
        self.fields = fields
        self.notes = notes
        self.subtasks = subtasks
    }
}

/// A list item under Events.
package struct Event: Equatable, Sendable {
    package let title: String
    /// Nil if it lasts all day.
    package let window: Window?
    package let days: ClosedRange<Day>
    package let isCancelled: Bool

    package init(_ fields: TaskFields, on day: Day) {
        title = fields.title
        window = fields.window
        days = day...max(day, fields.until ?? day)
        isCancelled = fields.box == .dropped
    }
}
