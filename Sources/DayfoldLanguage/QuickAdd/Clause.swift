import DayfoldModel
import DayfoldSupport

/// A phrase that sets one or more fields of a task, such as "at 2pm" or "tonight".
struct Clause {
    enum Value {
        case day(Day)
        /// A region, and the part of the day in which it places a bare hour.
        case region(Region, DayPart?)
        case bucket(Bucket)
        case time(ParsedTimeRange)
        /// A deadline that the other clauses may complete, as "tomorrow" completes "by 5pm".
        case due(ParsedDateTime)
        case exactDue(PlanDateTime)
        case priority(Priority)
        case estimate(Amount)
        case tag(String)
        case recurrence(Recurrence)
        /// A rule whose weekdays each come once, as in "tue and thu".
        case listedDays(Recurrence)
        case until(Day)
        /// How long a series or an event lasts, as in "for 3 weeks".
        case length(Int, TimeUnit)
        case count(Int)
        /// A key of the file format with its unparsed value, such as `project:garden`.
        case keyed(TaskField, String)
        /// Words such as "need to", which only introduce the title.
        case leadIn(asksForReminder: Bool)

        static let night = Value.region(.evening, .night)

        var part: QuickAdd.Part {
            switch self {
            case .day: .day
            case .region: .region
            case .bucket: .bucket
            case .time: .field(.time)
            case .due, .exactDue: .field(.due)
            case .priority: .field(.priority)
            case .estimate: .field(.estimate)
            case .tag: .field(.tag)
            case .recurrence, .listedDays: .repeat
            case .leadIn: .leadIn
            case .until, .length: .field(.until)
            case .count: .count
            case .keyed(let field, _): .field(field)
            }
        }
    }

    var values: [Value]
    var position: AllowedPosition
    /// Whether the clause has its own "on", "at" or "by", so that the word before it does not matter.
    var isSelfContained: Bool
    /// Whether the clause is written as in a file, like `#work`. Such a clause applies anywhere in the line, but does
    /// not make its neighbours apply.
    var usesFileSyntax = false
    /// Whether the clause applies only beside a repeat rule, like "until June".
    var needsRecurrence = false
    /// Whether the clause applies only beside a day, a region or a repeat rule. Alone, "from 9 to 5" is ambiguous.
    var needsDay = false

    init(_ position: AllowedPosition, isSelfContained: Bool = false, _ values: Value...) {
        self.values = values
        self.position = position
        self.isSelfContained = isSelfContained
    }

    /// The parts that the clause sets, except for those that a line may have several times.
    var exclusiveParts: [QuickAdd.Part] { values.map(\.part).filter { $0 != .field(.tag) && $0 != .leadIn } }

    /// Merges the clauses of `text` into one, or returns nil if the text contains anything else.
    static func parseAll(_ text: String, _ context: PhraseContext) throws(PlanError) -> Clause? {
        guard text.utf8.count <= PhraseContext.maximumLength else { return nil }
        var scanner = ByteScanner(text)
        var merged = Clause(.startOrEnd)
        while let clause = try scanner.takeClause(context) {
            merged.values += clause.values
            scanner.take(",")
        }
        return scanner.isAtEnd && !merged.values.isEmpty ? merged : nil
    }
}

/// Where in a line a clause applies, from the most restricted to the least. The more ordinary a clause's words are,
/// the fewer positions it is allowed.
enum AllowedPosition: Comparable {
    /// The clause applies at the end, or at the start if punctuation follows it. "Friday report" is a title.
    case end
    case startOrEnd
    /// The clause applies at the end, or before punctuation or a word such as "with". "At 10 Downing St" is no time.
    case beforeLinkingWord
    case anywhere
}
