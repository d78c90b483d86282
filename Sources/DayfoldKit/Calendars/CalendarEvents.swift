import DayfoldFormat
import DayfoldInterop
import DayfoldModel
import DayfoldStore
import DayfoldSystem
import Synchronization

/// The events of some calendar files. Those around today are cached, and the files are parsed only for other days.
final class CalendarEvents: Sendable {
    /// A calendar's bytes, in any encoding.
    typealias File = (path: String, bytes: [UInt8])

    /// Calendars with fewer bytes are parsed about as quickly as a cache is loaded.
    private static let minBytesToSave = 64 << 10
    /// The cache starts with the days that most views need, and grows when a question needs more.
    private static let initialDays = -7...35
    private static let maxDays = -400...800

    /// Everything that the events depend on.
    let key: [UInt8]
    let warnings: [Diagnostic]
    private let parsed: Lazy<CalendarSet>
    private let cached: Mutex<CachedEvents?>
    private let cacheFile: CacheFile?
    private let today: Day
    private let dayStarts: ClockTime

    static func key(of files: [File], clock: PlanClock, settings: Settings) -> [UInt8] {
        let today = clock.importContext(settings: settings).today
        let parts = files.flatMap { [$0.path, String(contentHash(of: $0.bytes))] }
        let context = [clock.zoneKey, settings.dayStarts.description, today.description]
        return CacheFile.key(of: (parts + context).map { Array($0.utf8) })
    }

    init(_ files: [File], key: [UInt8], clock: PlanClock, settings: Settings, cacheFile: CacheFile?) {
        let context = clock.importContext(settings: settings)
        let isLarge = files.reduce(0) { $0 + $1.bytes.count } >= Self.minBytesToSave
        self.key = key
        self.cacheFile = isLarge ? cacheFile : nil
        today = context.today
        dayStarts = settings.dayStarts
        parsed = Lazy { CalendarSet(files.map { ($0.path, $0.bytes.asUTF8) }, in: context) }
        let saved = self.cacheFile.flatMap { CachedEvents(reading: $0, key: key) }
        warnings = saved?.warnings ?? parsed.value.diagnostics
        cached = Mutex(saved)
        // Even a command that shows no event needs the warnings, so it too leaves a cache for the next one.
        if saved == nil, self.cacheFile != nil { _ = events(in: today...today) }
    }

    func events(in days: ClosedRange<Day>) -> [Event] {
        let covering = cached.withLock { cached -> CachedEvents? in
            if let cached, cached.days.contains(days) { return cached }
            guard (today + Self.maxDays.lowerBound...today + Self.maxDays.upperBound).contains(days) else { return nil }
            let known = cached?.days ?? initialDays
            let wider = min(known.lowerBound, days.lowerBound)...max(known.upperBound, days.upperBound)
            cached = CachedEvents(parsed.value.events(in: wider), on: wider, warnings: warnings, key: key)
            if let cacheFile { cached?.save(to: cacheFile) }
            return cached
        }
        return covering?.events(in: days, dayStarts: dayStarts) ?? parsed.value.events(in: days)
    }

    private var initialDays: ClosedRange<Day> {
        // Without a file, nothing is gained by computing days in advance.
        let offsets = cacheFile == nil ? 0...0 : Self.initialDays
        return (today + offsets.lowerBound...today + offsets.upperBound).clamped(to: Day.all)
    }
}
