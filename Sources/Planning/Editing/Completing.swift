import PlanModel
import PlanText

/// Something that the word being typed could become.
package struct Completion: Sendable {
    /// What is typed to choose it, such as `due:friday`.
    package let label: String
    package let detail: String
    package let edit: TextEdit
}

extension Desk {
    private typealias Choice = (label: String, text: String, detail: String)

    package func completions(at position: TextPosition, in path: String) -> [Completion] {
        guard let lead = document(at: path)?.text.lead(before: position) else { return [] }
        let (typed, choices) = choices(after: lead, on: position.line, in: path)
        let end = TextPosition(line: position.line, unit: lead.utf16.count)
        let range = TextPosition(line: end.line, unit: end.unit - typed.utf16.count)..<end
        var seen: Set<String> = []
        return choices.filter { $0.label.folded.hasPrefix(typed.folded) && seen.insert($0.label.folded).inserted }.map {
            Completion(label: $0.label, detail: $0.detail, edit: TextEdit(range, text: $0.text))
        }
    }

    /// With the end of `lead` that they replace.
    private func choices(after lead: String, on line: Int, in path: String) -> (typed: String, choices: [Choice]) {
        let word = String(lead.reversed().prefix { !$0.isWhitespace }.reversed())
        guard let page = plan.page(at: path) else {
            let key = String(lead.dropLast(word.count)).words.last ?? ""
            return (word, ["date:", "since:", "until:", "backlog_since:"].contains(key) ? dates(after: "") : [])
        }
        if lead.hasPrefix("#"), case let rest = lead.drop(while: { $0 == "#" }), rest.first == " " {
            return (
                String(rest.dropFirst()), page.file.day == nil ? [] : Self.plain(Page.partNames, "a part of the day")
            )
        }
        guard let item = Page.item(startingWith: lead), lead.last?.isWhitespace == true || !item.text.isEmpty else {
            return (word, [])
        }
        guard page.isInHabitLog(line) else {
            let isEvent = page.events.contains { $0.index == line }
            return (word, item.hasBox || isEvent ? fields(for: word, isEvent: isEvent) : [])
        }
        let time = item.text.prefix { !$0.isWhitespace }
        let name = (try? ClockTime.read(String(time))) == nil ? item.text : String(item.text.dropFirst(time.count + 1))
        let habits = plan.habitsFile.habits.filter { !$0.isArchived(on: page.file.day ?? plan.today) }
        return (name, habits.map { ($0.name, $0.name + (item.hasBox ? "" : ": "), $0.type.rawValue) })
    }

    private func fields(for word: String, isEvent: Bool) -> [Choice] {
        let tasks = plan.book.tasks.reversed()
        if word.hasPrefix("#") {
            let categories = plan.settings.categories.values.sorted { $0.rank < $1.rank }.map(\.tag)
            // The half-typed tag is in the plan too.
            let used = tasks.flatMap(\.fields.tags).filter { "#" + $0 != word }
            return Self.plain((categories + used).map { "#" + $0 }, "tag")
        }
        if word.hasPrefix("!") { return Self.plain(Priority.allCases.map { "!" + $0.rawValue }, "priority") }
        if word.hasPrefix("~") { return Self.plain(["~15m", "~30m", "~45m", "~1h", "~2h"], "estimate") }
        let lead = word.contains(":") ? word.prefix { $0 != ":" }.lowercased() + ":" : ""
        func names(_ names: [String]) -> [Choice] {
            Self.plain(names.map { lead + ($0.contains(" ") ? "\"\($0)\"" : $0) }.filter { $0 != word }, "")
        }
        switch lead {
        case "due:", "until:": return dates(after: lead)
        case "wait:": return dates(after: lead) + names(["someday"])
        case "project:": return names(plan.digests.projects.compactMap(\.file.project) + tasks.compactMap(\.project))
        case "at:": return names(tasks.compactMap(\.fields.at))
        case "carry:": return names(Carry.allCases.map(\.rawValue))
        case "remind:": return names(["-5m", "-15m", "-1h"])
        case "after:":
            // An id that is not written would change with its title.
            return tasks.filter { $0.isOpen && $0.line.fields.id == $0.id }.map {
                (lead + $0.title, lead + $0.id, "^" + $0.id)
            }
        default:
            let keys: KeyValuePairs<Field, String> = [
                .due: "deadline", .wait: "out of the way until a day", .after: "held until another task is done",
                .remind: "reminder", .at: "place", .project: "the project file that it returns to",
                .carry: "stays in its region past midnight", .spent: "time tracked", .until: "the last day of an event",
            ]
            return keys.filter { isEvent ? [.until, .at, .remind].contains($0.key) : $0.key != .until }.map {
                ($0.rawValue + ":", $0.rawValue + ":", $1)
            }
        }
    }

    /// Each coming day by its name, and by its date for those who start with a digit.
    private func dates(after lead: String) -> [Choice] {
        let phrases =
            ["today", "tomorrow"] + (2...8).map { (plan.today + $0).weekday.name.folded } + ["next week", "next month"]
        let days = phrases.compactMap { phrase in (try? plan.day(phrase)).map { (phrase, $0) } }
        return days.map { (lead + $0, "\(lead)\($1)", $1.longName) }
            + days.map { ("\(lead)\($1)", "\(lead)\($1)", $1.longName) }
    }

    private static func plain(_ texts: [String], _ detail: String) -> [Choice] { texts.map { ($0, $0, detail) } }
}
