import Libc

package enum LocaleDates {
    /// The strftime pattern for dates in a locale, or nil if the machine does not have that locale.
    package static func pattern(of locale: String) -> String? {
        var pattern = [UInt8](repeating: 0, count: 64)
        guard dayfold_date_pattern(locale, &pattern, pattern.count) != 0 else { return nil }
        return String(validating: pattern.prefix { $0 != 0 }, as: UTF8.self)
    }
}
