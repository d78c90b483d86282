import DayfoldFormat
import DayfoldInterop
import DayfoldModel
import DayfoldStore
import DayfoldSupport
import DayfoldSystem

/// The read-only iCalendar files under calendars/, and the copies of the calendars that this device subscribes to.
struct ExternalCalendars: Sendable {
    private typealias File = CalendarEvents.File

    private static let folder = "calendars"
    /// vdirsyncer keeps a folder for each calendar, perhaps inside one for each account.
    private static let maxDepth = 4

    private(set) var diagnostics: [Diagnostic] = []
    private var events: CalendarEvents?

    /// Returns whether a path in the plan names a calendar's file.
    static func isCalendarFile(_ path: String) -> Bool {
        path.folded.hasPrefix(folder + "/") && path.folded.hasSuffix(".ics")
            && FilePath.name(of: path).utf8.first?.isOne(of: ".~") == false
    }

    /// Reads the calendars. They are parsed only if neither `previous` nor the cache has their events.
    init(
        reading store: FileStore, layout: PlanLayout, clock: PlanClock, settings: Settings, cacheFile: CacheFile?,
        previous: ExternalCalendars?
    ) {
        var files: [File] = []
        if let folder = layout.nameOnDisk(matching: Self.folder) {
            let walk = store.walk([(folder, Self.maxDepth)])
            diagnostics = walk.failures.filter { $0.value.cause != .notAFile }.map { Diagnostic(unreadable: $0, $1) }
            files = walk.files.filter(Self.isCalendarFile).sorted().compactMap { read($0, from: store) }
        }
        let ownPaths = Set(files.map(\.path))
        files += readSubscriptions(SubscriptionStore(in: store), at: clock.instant)
        guard !files.isEmpty else {
            cacheFile?.remove()
            return
        }
        let key = CalendarEvents.key(of: files, clock: clock, settings: settings)
        events =
            previous?.events?.key == key
            ? previous?.events : CalendarEvents(files, key: key, clock: clock, settings: settings, cacheFile: cacheFile)
        // The user cannot mend a feed, and has been told about its faults when subscribing.
        diagnostics += events?.warnings.filter { ownPaths.contains($0.file) } ?? []
    }

    /// Returns the last good copies, and warns about each that has become old.
    private mutating func readSubscriptions(_ store: SubscriptionStore, at instant: Int) -> [File] {
        ((try? store.read(at: instant)) ?? []).compactMap { subscription in
            let path = subscription.name + " (subscribed)"
            if let warning = subscription.staleWarning {
                let reason = PlanError(warning, help: .perform(.refreshCalendars, "fetch it again"))
                diagnostics.append(Diagnostic(file: path, severity: .warning, reason: reason))
            }
            return (try? store.copy(of: subscription).read()).map { (path, $0) }
        }
    }

    /// Returns a calendar's bytes, or records why the file is not read.
    private mutating func read(_ path: String, from store: FileStore) -> File? {
        func warn(_ message: String, help: String) {
            diagnostics.append(Diagnostic(file: path, severity: .warning, reason: PlanError(message, help: help)))
        }
        guard !ConflictCopyName.hasConflictTag(path) else {
            warn(
                "this is a conflict copy of a calendar, and is not read",
                help: "delete it, or give it a name of its own")
            return nil
        }
        do {
            if let bytes = try store.read(path, limit: SourceFile.maxTextBytes) { return (path, bytes) }
            warn("this calendar could not be opened", help: "if it is a link, mend it")
        } catch {
            diagnostics.append(Diagnostic(unreadable: path, error))
        }
        return nil
    }

    func hasSameFiles(as other: ExternalCalendars) -> Bool {
        events?.key == other.events?.key && diagnostics == other.diagnostics
    }

    /// Makes the collection include the calendars' events in its answers.
    func attach(to collection: inout EventCollection) {
        guard let events else { return }
        collection.calendarEvents = { events.events(in: $0) }
    }
}
