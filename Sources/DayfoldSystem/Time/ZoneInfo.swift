import DayfoldSupport
import Synchronization

/// A time zone, read from the system's zone files. Instants are seconds since 1970 UTC.
///
/// Dayfold parses the files itself, because Foundation treats every zone as GMT in a statically linked program, and
/// libc has only one zone for the whole process.
package struct ZoneInfo: Sendable {
    package static let standardDatabase = "/usr/share/zoneinfo"

    var transitions: [(instant: Int, offset: Int)] = []
    /// The offset before the first transition.
    var initialOffset = 0
    /// The rule that applies from the last transition on.
    var rule: POSIXZoneRule?

    /// A hash that tells this zone from others. It comes from the zone's file, or else from its rule.
    package var identity: UInt64 = 0

    package init(offset: Int) {
        initialOffset = offset
    }

    /// Loads a zone such as `Europe/Berlin` from the database folder. The name may come from a plan's files, so a name
    /// that could lead out of that folder is rejected.
    package init?(named name: String, database: String? = nil) {
        let hasValidCharacters = name.allSatisfy { $0.isASCII && ($0.isLetter || $0.isNumber || "/_+-".contains($0)) }
        guard hasValidCharacters, name.first != "/" else { return nil }
        let folder = database ?? Self.standardDatabase
        guard
            let zone = ZoneInfo(path: FilePath.join(folder, name))
                ?? Self.links(in: folder)[name].flatMap({ ZoneInfo(path: FilePath.join(folder, $0)) })
        else { return nil }
        self = zone
    }

    private static let linksByFolder = Mutex<[String: [String: String]]>([:])

    /// Maps old names such as `Asia/Calcutta` to current ones. Newer systems have no files for the old names, but the
    /// database's source still lists each as `L CURRENT OLD`.
    private static func links(in folder: String) -> [String: String] {
        linksByFolder.withLock { cache in
            if let links = cache[folder] { return links }
            let source = (try? LocalFiles().read(FilePath.join(folder, "tzdata.zi"), limit: 1 << 20)) ?? []
            var links: [String: String] = [:]
            for line in source.split(separator: UInt8(ascii: "\n")) where line.first == UInt8(ascii: "L") {
                let words = line.split(separator: UInt8(ascii: " ")).map { String(decoding: $0, as: UTF8.self) }
                if words.count == 3 { links[words[2]] = words[1] }
            }
            cache[folder] = links
            return links
        }
    }

    /// Interprets a value of `TZ`, which is a name, a path or a POSIX rule. Nil selects the machine's zone.
    package init?(tzVariable variable: String?, database: String? = nil) {
        guard let variable else {
            self = ZoneInfo(path: "/etc/localtime") ?? ZoneInfo(offset: 0)
            return
        }
        let name = String(variable.drop { $0 == ":" })
        if let zone = name.first == "/" ? ZoneInfo(path: name) : ZoneInfo(named: name, database: database) {
            self = zone
            return
        }
        self.init(offset: 0)
        rule = POSIXZoneRule(Array(name.utf8))
        identity = contentHash(of: Array(name.utf8))
        guard rule != nil || ["", "UTC", "GMT"].contains(name) else { return nil }
    }

    private init?(path: String) {
        guard let bytes = try? LocalFiles().read(path, limit: 1 << 20) else { return nil }
        self.init(tzif: bytes)
    }

    /// Returns the offset in seconds east of UTC.
    package func offset(at instant: Int) -> Int {
        let lastTransition = transitions.last?.instant ?? .min
        if let rule, instant >= lastTransition { return rule.offset(at: instant) }
        return transitions.last { $0.instant <= instant }?.offset ?? initialOffset
    }

    /// Returns the instant at which clocks in this zone show a time, given in seconds since 1970 on the wall clock.
    /// A repeated time resolves to its first occurrence, and a skipped time to an instant after the gap.
    package func instant(atWallTime wallTime: Int) -> Int {
        let before = offset(at: wallTime - secondsPerDay)
        let after = offset(at: wallTime + secondsPerDay)
        let matchingOffset = [before, after].first { offset(at: wallTime - $0) == $0 }
        return wallTime - (matchingOffset ?? before)
    }
}
