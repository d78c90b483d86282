import DayfoldModel

extension ExchangeItem {
    /// A reminder that is this many days early, or more, is written with its date.
    private static let maxLeadDays = 1000

    /// Sets the reminder that rings at a wall time. Where it can, it counts from the item, so that it moves with it.
    mutating func setReminder(atWall wall: Int, isEvent: Bool, in context: ImportContext) {
        let time = PlanDateTime(wallSeconds: wall)
        guard Day.all.contains(time.date), let clock = time.time?.roundedDownToMinute else { return }
        let hasExactReference = isEvent || fields.timeRange != nil || fields.due?.time != nil
        let lead = reminderReference(isEvent: isEvent, in: context).map { $0 - wall }
        if hasExactReference, let lead, (0..<Self.maxLeadDays * Seconds.day).contains(lead) {
            fields.reminder = .before(Amount(lead / 60))
        } else {
            fields.reminder = context.day(of: time) == reminderDay(in: context) ? .at(clock) : .on(time.date, at: clock)
        }
    }

    /// Returns the wall time at which the reminder rings, or nil if there is none or nothing to count it from.
    func reminderWall(isEvent: Bool, in context: ImportContext) -> Int? {
        switch fields.reminder {
        case .before(let minutes): reminderReference(isEvent: isEvent, in: context).map { $0 - minutes.rounded * 60 }
        case .at(let time):
            reminderDay(in: context).map {
                PlanDateTime(at: time, during: $0, dayStarts: context.settings.dayStarts).wallSeconds
            }
        case .on(let date, let time): PlanDateTime(date, time).wallSeconds
        case nil: nil
        }
    }

    private func reminderDay(in context: ImportContext) -> Day? {
        day ?? fields.due.map { context.day(of: context.localTime(of: $0)) }
    }

    /// Returns the wall time that a reminder such as `-15m` counts from.
    private func reminderReference(isEvent: Bool, in context: ImportContext) -> Int? {
        let dayStarts = context.settings.dayStarts
        if let day, let time = fields.timeRange?.start ?? (isEvent ? dayStarts : nil) {
            return PlanDateTime(at: time, during: day, dayStarts: dayStarts).wallSeconds
        }
        guard let due = fields.due.map(context.localTime(of:)) else { return nil }
        return due.time == nil ? PlanDateTime(due.date + 1, dayStarts).wallSeconds : due.wallSeconds
    }
}
