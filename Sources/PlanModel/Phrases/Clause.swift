/// Words that give one or two fields of a task, such as "at 2pm" or "tonight".
struct Clause {
    enum Value {
        case day(Day)
        /// With the half of the day that it gives to a bare hour.
        case region(Region, SpokenTime.Half?)
        case bucket(Bucket)
        case time(SpokenWindow)
        case due(Day?, SpokenTime?, SpokenTime.Half?)
        case exactDue(Moment)
        case priority(Priority)
        case estimate(Amount)
        case tag(String)
        case recurrence(Recurrence)
        case until(Day)
        case count(Int)
        /// A key of the format with its value as typed, such as `project:garden`.
        case keyed(QuickAdd.Part, String)

        var part: QuickAdd.Part {
            switch self {
            case .day: .day
            case .region: .region
            case .bucket: .bucket
            case .time: .time
            case .due, .exactDue: .due
            case .priority: .priority
            case .estimate: .estimate
            case .tag: .tag
            case .recurrence: .repeat
            case .until: .until
            case .count: .count
            case .keyed(let part, _): part
            }
        }
    }

    var values: [Value]
    var footing: Footing
    /// Whether it is marked as in a file, like `#work`. It counts anywhere, and lends no footing to its neighbours.
    var isSigned = false
    /// Whether it counts only beside a way to repeat, like "until June".
    var needsRecurrence = false
    /// Whether it counts only beside a day or a region, as "from 9 to 5" could be any count.
    var needsDay = false
    /// Whether it starts with its own "on", "at" or "by", so that the word before it does not matter.
    var standsAlone = false

    init(_ footing: Footing, standsAlone: Bool = false, _ values: Value...) {
        self.values = values
        self.footing = footing
        self.standsAlone = standsAlone
    }
}
