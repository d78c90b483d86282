import PlanModel
import Platform

/// Writes dates as the user's locale does.
package struct DateStyle: Sendable {
    private let pattern: String
    /// Nil where the locale names no country or language.
    let order: DateOrder?

    /// The usual numeric forms, for a locale that is named but not installed.
    private static let byLanguage: KeyValuePairs<String, [String]> = [
        "%d.%m.%Y": ["de", "ru", "uk", "pl", "cs", "sk", "fi", "nb", "nn", "da", "tr", "ro", "bg", "hr", "et"],
        "%d-%m-%Y": ["nl"], "%Y/%m/%d": ["ja", "zh"], "%Y.%m.%d": ["ko", "hu"], "%Y-%m-%d": ["sv", "lt"],
    ]

    package init(host: Host) {
        let locale = ["LC_ALL", "LC_TIME", "LANG"].lazy.compactMap(host.setting).first ?? "C"
        let parts = locale.split { "_-.@".contains($0) }.map(String.init)
        let language = parts.first ?? "C"
        if ["C", "POSIX", "en"].contains(language) {
            // Dayfold speaks English, so English locales get month names, which no one can misread.
            pattern = ["US", "CA", "PH"].contains(parts.dropFirst().first) ? "%b %e, %Y" : "%e %b %Y"
        } else {
            pattern =
                LocaleDates.pattern(of: locale).flatMap(Self.numeric)
                ?? Self.byLanguage.first { $0.value.contains(language) }?.key ?? "%d/%m/%Y"
        }
        let first = pattern.first { "Ymbde".contains($0) }
        let isNamed = !["C", "POSIX"].contains(language) && parts != ["en"]
        order = !isNamed ? nil : first == "Y" ? .yearFirst : first == "m" || first == "b" ? .monthFirst : .dayFirst
    }

    package func text(_ day: Day) -> String { day.formatted(pattern) }

    /// The pattern with a full year, if it has only numbers.
    private static func numeric(_ pattern: String) -> String? {
        let parts = pattern.split(separator: "%", omittingEmptySubsequences: false)
        guard parts.count == 4, parts.dropFirst().allSatisfy({ $0.first.map("Yymde".contains) == true }) else {
            return nil
        }
        return ([parts[0]] + parts.dropFirst().map { $0.first == "y" ? "Y" + $0.dropFirst() : $0 }).joined(
            separator: "%")
    }
}
