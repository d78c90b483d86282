/// A time zone, read from the system's zone files. Instants are seconds since 1970 UTC.
///
/// Foundation reads every zone as GMT in a statically linked program, and libc has one zone for a whole process.
package struct Zone: Sendable {
    var transitions: [(instant: Int, offset: Int)] = []
    var firstOffset = 0
    /// Takes over after the last transition.
    var rule: ZoneRule?

    package init(offset: Int) {
        firstOffset = offset
    }

    /// A zone of the database, such as `Europe/Berlin`. The name may come from a plan, so it cannot lead elsewhere.
    package init?(named name: String, database: String? = nil) {
        let isName = name.allSatisfy { $0.isASCII && ($0.isLetter || $0.isNumber || "/_+-".contains($0)) }
        guard isName, name.first != "/" else { return nil }
        self.init(path: FilePath.join(database ?? "/usr/share/zoneinfo", name))
    }

    /// The zone that a value of `TZ` means: a name, a path or a POSIX rule. Without one, the machine's zone.
    package init?(variable: String?, database: String? = nil) {
        guard let variable else {
            self = Zone(path: "/etc/localtime") ?? Zone(offset: 0)
            return
        }
        let name = String(variable.drop { $0 == ":" })
        if let zone = name.first == "/" ? Zone(path: name) : Zone(named: name, database: database) {
            self = zone
            return
        }
        self.init(offset: 0)
        rule = ZoneRule(Array(name.utf8))
        guard rule != nil || ["", "UTC", "GMT"].contains(name) else { return nil }
    }

    private init?(path: String) {
        guard let bytes = try? LocalFiles().read(path, limit: 1 << 20) else { return nil }
        self.init(file: bytes)
    }

    /// Seconds east of UTC.
    package func offset(at instant: Int) -> Int {
        if let rule, instant >= transitions.last?.instant ?? .min { return rule.offset(at: instant) }
        return transitions.last { $0.instant <= instant }?.offset ?? firstOffset
    }

    /// When clocks show `wall`. A repeated time is its first pass; a skipped one falls after the gap.
    package func instant(atWall wall: Int) -> Int {
        let before = offset(at: wall - 86400)
        let after = offset(at: wall + 86400)
        return wall - ([before, after].first { offset(at: wall - $0) == $0 } ?? before)
    }
}
