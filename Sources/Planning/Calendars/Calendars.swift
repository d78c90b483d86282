import Exchange
import PlanModel
import PlanStore
import PlanText
import Platform

/// The read-only calendars under calendars/.
struct Calendars: Sendable {
    private static let folder = "calendars"
    /// vdirsyncer keeps a folder for each calendar, perhaps inside one for each account.
    private static let depth = 4

    private(set) var problems: [Problem] = []
    private var set: CalendarSet?
    /// What `set` was made from.
    private var sources: (files: [(path: String, text: [UInt8])], settings: Settings, today: Day)?
    /// The days around today, which one view asks for several times.
    private var near: (days: ClosedRange<Day>, events: [Event])?

    /// Whether a path in the plan names a calendar's file.
    static func holds(_ path: String) -> Bool {
        path.folded.hasPrefix(folder + "/") && path.folded.hasSuffix(".ics")
            && FilePath.name(of: path).utf8.first?.isOne(of: ".~") == false
    }

    init(reading store: Store, layout: Layout, clock: PlanClock, settings: Settings, earlier: Calendars?) {
        guard let folder = layout.existing(Self.folder) else { return }
        let walk = store.walk([(folder, Self.depth)])
        problems = walk.failures.filter { $0.value.cause != .notAFile }.map { Problem(unreadable: $0, $1) }
        var files: [(path: String, text: [UInt8])] = []
        func warn(_ path: String, _ message: String, help: String) {
            problems.append(Problem(file: path, severity: .warning, reason: Refusal(message, help: help)))
        }
        for path in walk.files.filter(Self.holds).sorted() {
            do {
                if ConflictCopy.isMarked(path) {
                    warn(
                        path, "this is a conflict copy of a calendar, and is not read",
                        help: "delete it, or give it a name of its own")
                } else if let bytes = try store.read(path, limit: SourceFile.textLimit) {
                    files.append((path, bytes.asUTF8))
                } else {
                    warn(path, "this calendar could not be opened", help: "if it is a link, mend it")
                }
            } catch {
                problems.append(Problem(unreadable: path, error))
            }
        }
        let locality = clock.locality(settings)
        sources = (files, settings, locality.today)
        if let earlier, hasSameSources(as: earlier) {
            (set, near) = (earlier.set, earlier.near)
        } else {
            let (set, days) = (CalendarSet(files, in: locality), locality.today - 1...locality.today + 2)
            (self.set, near) = (set, (days, set.events(in: days)))
        }
        problems += set?.problems ?? []
    }

    private func hasSameSources(as other: Calendars) -> Bool {
        guard let own = sources, let other = other.sources else { return sources == nil && other.sources == nil }
        return own.settings == other.settings && own.today == other.today
            && own.files.elementsEqual(other.files, by: ==)
    }

    func hasSameFiles(as other: Calendars) -> Bool { hasSameSources(as: other) && problems == other.problems }

    func attach(to events: inout EventBook) {
        guard let set, let near else { return }
        events.calendarEvents = { days in
            days.clamped(to: near.days) == days ? near.events.filter { $0.days.overlaps(days) } : set.events(in: days)
        }
    }
}

extension PlanClock {
    func locality(_ settings: Settings) -> Locality {
        Locality(
            zone: ZoneClock { offset(at: $0) },
            zoneNamed: { name in Zone(named: name, database: database).map { zone in ZoneClock { zone.offset(at: $0) } }
            },
            now: instant, settings: settings, dateOrder: settings.dateOrder ?? dateOrder)
    }
}
