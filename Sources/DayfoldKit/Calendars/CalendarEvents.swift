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
    private static let initialOffsets = -7...35
    private static let maxOffsets = -400...800
    /// Without a file, only the days that one view asks for several times are worth keeping.
    private static let unsavedOffsets = -1...2

    /// This changes when the files, the day, the time zones or the start of a day do.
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
        if !isLarge { cacheFile?.remove() }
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
            guard self.days(at: Self.maxOffsets).contains(days) else { return nil }
            let known = cached?.days ?? self.days(at: Self.initialOffsets)
            let wider = min(known.lowerBound, days.lowerBound)...max(known.upperBound, days.upperBound)
            cached = CachedEvents(parsed.value.eventsWithDuplicates(in: wider), on: wider, warnings: warnings, key: key)
            if let cacheFile { cached?.save(to: cacheFile) }
            return cached
        }
        guard let covering else { return parsed.value.events(in: days) }
        return covering.events(in: days, dayStarts: dayStarts).removingDuplicates(by: \.id)
    }

    private func days(at offsets: ClosedRange<Int>) -> ClosedRange<Day> {
        let offsets = cacheFile == nil ? Self.unsavedOffsets : offsets
        return (today + offsets.lowerBound...today + offsets.upperBound).clamped(to: Day.all)
    }
}
