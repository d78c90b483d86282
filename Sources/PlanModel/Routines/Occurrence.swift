/// One time that a routine comes round.
package struct Occurrence: Sendable {
    package let series: Series
    /// By the rule, in the routine's zone.
    package let date: Day
    /// The user's day, which only a zone can make another.
    package let day: Day
    package let window: Window?

    package var routine: Routine { series.routine }
    /// The same on every device.
    package var id: String { routine.id + date.formatted("-%Y%m%d") }

    /// The routine's id and the date that an id is made of.
    static func parts(ofID id: String) -> (routine: String, date: Day)? {
        let bytes = id.utf8
        guard bytes.count > 9, bytes.dropLast(8).last == UInt8(ascii: "-"), bytes.suffix(8).allSatisfy(\.isDigit),
            let date = try? Day.read(String(id.suffix(8)), order: nil)
        else { return nil }
        return (String(id.dropLast(9)), date)
    }

    /// The line that would be written for it. Its file is where the routine is.
    package var line: TaskLine {
        let blueprint = routine.blueprint
        var fields = blueprint.fields(on: day, settings: series.settings)
        (fields.window, fields.id) = (window, id)
        return TaskLine(
            file: PlanFile(path: routine.source.path, kind: .day(day)), index: routine.source.line,
            slot: blueprint.slot(at: window?.start, settings: series.settings), fields: fields, notes: blueprint.notes,
            subtasks: blueprint.subtasks)
    }
}

/// Views show `gym-1228` for `gym-session-20261228`: the start of the routine's id, and the date without a nearby year.
extension Occurrence {
    /// `ids` are those of all routines.
    package func shortID(among ids: [String], today: Day) -> String {
        let id = routine.id
        let own = Array(id.utf8)
        let shared = ids.reduce(0) { most, other in
            let count = zip(own, other.utf8).prefix { $0.lowercased == $1.lowercased }.count
            return count > most && other != id ? count : most
        }
        let last = own.indices.dropFirst(max(shared, TaskID.shortestPrefix - 1)).first { !own[$0].isOne(of: "-") }
        return id.prefix((last ?? own.count) + 1)
            + date.formatted(abs(today.distance(to: date)) <= 180 ? "-%m%d" : "-%Y%m%d")
    }

    package static func routine(ofShortID text: String, among ids: [String]) -> String? {
        guard let dash = text.lastIndex(of: "-"), [5, 9].contains(text[dash...].count),
            text[dash...].utf8.dropFirst().allSatisfy(\.isDigit)
        else { return nil }
        let prefix = String(text[..<dash]).folded
        let matches = ids.filter { $0.folded.hasPrefix(prefix) }
        return matches.first { $0 == text[..<dash] }
            ?? (matches.count == 1 && prefix.count >= min(TaskID.shortestPrefix, matches[0].count) ? matches[0] : nil)
    }

    package static func id(ofShortID text: String, among ids: [String], today: Day) -> String? {
        guard let routine = routine(ofShortID: text, among: ids), let digits = text.split(separator: "-").last else {
            return nil
        }
        let years = digits.count == 8 ? [""] : (-1...1).map { (today.parts.year + $0).padded(to: 4) }
        let dates = years.compactMap { try? Day.read($0 + digits, order: nil) }
        return dates.min { abs(today.distance(to: $0)) < abs(today.distance(to: $1)) }.map {
            routine + $0.formatted("-%Y%m%d")
        }
    }
}
