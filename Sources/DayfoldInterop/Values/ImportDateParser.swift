import DayfoldLanguage
import DayfoldModel
import DayfoldSupport

/// Parses the dates of one imported file, with one order of day and month for all of them.
struct ImportDateParser {
    /// The serial numbers that spreadsheets give the days from 1970 to 2099.
    private static let serialDays = 25569.0..<73051

    let context: ImportContext
    /// Whether Dayfold wrote the dates. If so, midnight is a real time, and a zone is to be kept.
    let isExact: Bool
    private let order: DateOrder?

    /// The order comes from `samples` if they show it, and otherwise from the user's settings.
    init(_ context: ImportContext, samples: some Sequence<String> = [String](), isExact: Bool = false) {
        self.context = context
        self.isExact = isExact
        order = Self.order(shownBy: samples) ?? context.dateOrder
    }

    /// The first unambiguous date decides. If there is none, dates with full stops put the day first.
    private static func order(shownBy samples: some Sequence<String>) -> DateOrder? {
        var hasFullStops = false
        for sample in samples {
            var scanner = ByteScanner(sample.trimmed)
            guard let first = scanner.takeNumber(digits: 1...2), let mark = scanner.next, mark.isOne(of: "-/.") else {
                continue
            }
            scanner.index += 1
            guard let second = scanner.takeNumber(digits: 1...2), scanner.next == mark else { continue }
            if first > 12 { return .dayFirst }
            if second > 12 { return .monthFirst }
            hasFullStops = hasFullStops || mark.isOne(of: ".")
        }
        return hasFullStops ? .dayFirst : nil
    }

    var knowsOrder: Bool { order != nil }

    /// Returns the error for a date that could be parsed if the order of day and month were known.
    func ambiguity(of text: String) -> PlanError? {
        // A date that starts with its year is never ambiguous.
        guard order == nil, !text.utf8.prefix(4).allSatisfy(\.isDigit) else { return nil }
        do { _ = try parse(text) } catch {
            let dayFirst = ImportDateParser(context, samples: ["31/12/2026"])
            return (try? dayFirst.parse(text)) == nil ? nil : error
        }
        return nil
    }

    /// Parses a date with an optional time and zone.
    func parse(_ text: String) throws(PlanError) -> PlanDateTime {
        if let date = Self.parseSerialNumber(text) { return date }
        if text.utf8.count > 8, text.utf8.prefix(8).allSatisfy(\.isDigit), let date = PlanDateTime(compact: text.utf8) {
            return date
        }
        return try ByteScanner.parseAll(
            Self.addingCentury(to: text.oneLine), as: "a date", example: "2026-12-25 or 25 Dec 2026"
        ) {
            scanner throws(PlanError) in
            guard let date = try scanner.takeDateTime(order: order) else { return nil }
            return date.time == nil && !scanner.isAtEnd ? try Self.takeTime(on: date.date, from: &scanner) : date
        }
    }

    /// Parses a date, and converts it to the user's zone.
    func parseLocal(_ text: String) throws(PlanError) -> PlanDateTime { context.localTime(of: try parse(text)) }

    /// Consumes what follows the date in a text such as `25 Dec 2026, at 09:00:00.123 UTC`.
    private static func takeTime(on day: Day, from scanner: inout ByteScanner) throws(PlanError) -> PlanDateTime? {
        scanner.take(",")
        scanner.skipSpaces()
        if scanner.take("at") { scanner.skipSpaces() }
        guard let time = try scanner.takeTime() else { return nil }
        _ = scanner.attempt { $0.take(".") ? $0.takeNumber() : nil }
        scanner.skipSpaces()
        let namesUTC = scanner.take("utc") || scanner.take("gmt")
        let offset = scanner.takeUTCOffset() ?? (namesUTC ? 0 : nil)
        return PlanDateTime(day, time, zone: offset.map(PlanDateTime.ZoneName.offset))
    }

    private static func parseSerialNumber(_ text: String) -> PlanDateTime? {
        guard let days = Double(text.trimmed.escaping([",": "."])), serialDays.contains(days) else { return nil }
        let minutes = Int((days - serialDays.lowerBound) * 1440 + 0.5)
        let date = PlanDateTime(wallSeconds: minutes * 60)
        return date.time == .midnight ? PlanDateTime(date.date) : date
    }

    /// Expands the two-digit year in dates such as `25/12/26` and `25-Dec-26`.
    private static func addingCentury(to text: String) -> String {
        var scanner = ByteScanner(text)
        guard scanner.takeNumber(digits: 1...2) != nil, scanner.take(while: { $0.isOne(of: "-/. ") }).count == 1,
            !scanner.take(while: { $0.isLetter || $0.isDigit }).isEmpty,
            scanner.take(while: { $0.isOne(of: "-/. ") }).count == 1, case let start = scanner.index,
            let year = scanner.takeNumber(digits: 2...2), scanner.isAtWordEnd || scanner.next?.isOne(of: ",") == true
        else { return text }
        return scanner.text(0..<start) + (year < 69 ? "20" : "19") + scanner.text(start..<scanner.end)
    }
}
