import PlanModel
import PlanText
import Platform
import TestSupport

@testable import Planning

/// Two or three devices that work on one plan at random, and a record of all that was done on any of them.
struct SimulatedHistory {
    private(set) var devices: [SimulatedDevice]
    private(set) var log: [String] = []
    private(set) var titles: Set<String> = []
    private(set) var ticked: Set<String> = []
    /// Notes and subtasks, with the title of their task.
    private(set) var bodies: [String: String] = [:]
    /// Each entry has a note of its own.
    private(set) var entries: Set<String> = []
    private(set) var habits: Set<String> = ["Pushups"]
    /// Hand-typed tasks that left their file before they had an id. Nothing ties a stale line of one to the moved task.
    private(set) var movedWithoutID: Set<String> = []
    private var random: Randomness
    private var now = Moment(day("2026-12-25"), ClockTime(hour: 8))
    private var step = 1

    init(seed: UInt64) {
        random = Randomness(seed: seed)
        var first = SimulatedDevice(number: 0)
        let start = [
            "habits.yaml": "- name: Pushups\n  type: count\n", "backlog.md": "# Backlog\n\n- [ ] First ^first\n",
            "routines.yaml": "- {title: Routine, repeat: every day, since: 2026-12-25, count: 1}\n",
        ]
        for (path, text) in start { first.write(Array(text.utf8), to: path, at: 1) }
        titles = ["First", "Routine"]
        devices = (0..<2 + Int(seed % 2)).map { SimulatedDevice(number: $0, files: first.files) }
    }

    func plan(on device: Int) throws -> Plan { try devices[device].planner(now: now, seed: 0).read() }

    mutating func advance() throws {
        step += 1
        now = Moment(wall: now.wall + (random.below(20) == 0 ? 86400 : 60))
        let device = random.below(devices.count)
        switch random.below(10) {
        case 0..<3:
            let other = (device + 1 + random.below(devices.count - 1)) % devices.count
            for path in devices[other].files.keys.sorted() where random.below(2) == 0 {
                deliver(path, from: other, to: device)
            }
        case 3..<5: try editByHand(on: device)
        default: try runCommand(on: device)
        }
    }

    /// Delivers and merges, in any order, until nothing happens any more. False if that takes too long.
    mutating func settle() throws -> Bool {
        for _ in 0..<30 {
            let before = log.count
            for device in devices.indices {
                for other in devices.indices where other != device {
                    for path in devices[other].files.keys.sorted() { deliver(path, from: other, to: device) }
                }
            }
            for device in devices.indices where devices[device].contents.keys.contains(where: ConflictCopy.isMarked) {
                step += 1
                _ = try change("merge", on: device) { try $0.merge() }
                if random.below(2) == 0 { break }
            }
            if log.count == before { return true }
        }
        return false
    }

    private mutating func deliver(_ path: String, from other: Int, to device: Int) {
        step += 1
        let source = devices[other]
        if devices[device].receive(path, from: source, at: step) { log.append("\(other) -> \(device): \(path)") }
    }

    /// Nil if it is refused for a full bucket.
    private mutating func change<Value>(_ name: String, on device: Int, _ action: (inout Draft) throws -> Value) throws
        -> Value?
    {
        do {
            let outcome = try devices[device].planner(now: now, seed: random.next()).change(dryRun: true, action)
            for file in outcome.changes { devices[device].write(file.new, to: file.path, at: step) }
            if !outcome.changes.isEmpty {
                log.append("\(device) at \(now): \(name)\n" + outcome.diff.joined(separator: "\n"))
            }
            for task in outcome.original.book.tasks where task.line.fields.id == nil && !task.isComputed {
                if outcome.plan.book[task.id]?.line.file != task.line.file { movedWithoutID.insert(task.title) }
            }
            return outcome.value
        } catch let refusal as Refusal where refusal.message.holds("full") {
            return nil
        }
    }

    private mutating func somePlace() -> PlaceRequest {
        var place = PlaceRequest()
        place.isBacklog = random.below(3) == 0
        if !place.isBacklog {
            (place.day, place.region) = (random.pick(["today", "today", "tomorrow"]), random.pick(Region.allCases))
        }
        return place
    }

    private mutating func runCommand(on device: Int) throws {
        let open = try plan(on: device).book.tasks.filter { $0.isOpen && !$0.isOrphan }
        let (name, kind, place) = ("n\(step)x", open.isEmpty ? 0 : random.below(14), somePlace())
        let task = open.isEmpty ? nil : random.pick(open)
        let (choice, title) = (TaskChoice([task?.id ?? ""]), task?.title ?? "")
        var changes = TaskChanges()
        switch kind {
        case 0, 1:
            var request = AddRequest(name)
            (request.isLiteral, request.place) = (true, place)
            if place.isBacklog, random.below(2) == 0 { request.changes.values[.project] = "garden" }
            if try change("add", on: device, { try $0.add(request) }) != nil { titles.insert(name) }
        case 2, 3: if try change("done", on: device, { try $0.mark(choice, as: .done) }) != nil { ticked.insert(title) }
        case 4, 5: _ = try change("move", on: device) { try $0.move(choice, to: place) }
        case 6:
            changes.values[.note] = name
            if try change("note", on: device, { try $0.set(choice, changes) }) != nil { bodies[name] = title }
        case 7:
            if try change("sub", on: device, { try $0.addSubtask(name, to: task?.id ?? "") }) != nil {
                bodies[name] = title
            }
        case 8:
            (changes.values[.priority], changes.addedTags) = (
                random.pick(["high", "low"]), [random.pick(["home", "work"])]
            )
            _ = try change("set", on: device) { try $0.set(choice, changes) }
        case 9, 10:
            _ = try change("log", on: device) { try $0.log(["Pushups", "5"], note: name) }
            entries.insert(name)
        case 11:
            _ = try change("habit add", on: device) { try $0.addHabit(name) }
            habits.insert(name)
        case 12: _ = try change("rollover", on: device) { try $0.rollover() }
        default: _ = try change("merge", on: device) { try $0.merge() }
        }
    }

    /// An editor sees the main file alone, and knows nothing of its conflict copies.
    private mutating func editByHand(on device: Int) throws {
        let today = "days/\(now.date.formatted("%Y/%Y-%m-%d")).md"
        let pages = devices[device].contents.keys.filter { $0.hasSuffix(".md") && !ConflictCopy.isMarked($0) }
        let (name, kind) = ("n\(step)x", random.below(4))
        let path = kind == 3 ? today : random.pick(pages.sorted() + [today])
        var lines = TextFile(bytes: devices[device].contents[path] ?? []).strings
        let open = lines.indices.filter { lines[$0].hasPrefix("- [ ] ") }
        let index = open.isEmpty ? nil : random.pick(open)
        switch (kind, index) {
        case (1, let index?):
            lines[index] = "- [x]" + lines[index].dropFirst(5)
            ticked.insert(lines[index].words[2])
        case (2, let index?):
            lines.insert("  " + name, at: index + 1)
            bodies[name] = lines[index].words[3]
        case (3, _):
            if !lines.contains("## Habits") { lines.append("## Habits") }
            lines.insert("- Pushups: 3 " + name, at: (lines.firstIndex(of: "## Habits") ?? 0) + 1)
            entries.insert(name)
        default:
            lines.insert("- [ ] " + name, at: index ?? (lines.first?.hasPrefix("# ") == true ? 1 : 0))
            titles.insert(name)
        }
        let text = lines.map { $0 + "\n" }.joined()
        devices[device].write(Array(text.utf8), to: path, at: step)
        log.append("\(device) by hand, \(path):\n\(text)")
    }
}
