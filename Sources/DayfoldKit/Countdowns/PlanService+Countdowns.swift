import DayfoldFormat
import DayfoldLanguage
import DayfoldModel
import DayfoldSupport

/// The fields of a countdown, in the order in which countdowns.yaml has them.
@nonexhaustive public enum CountdownField: String, CaseIterable, Sendable {
    /// The name of the occasion.
    case title
    /// A date, or a phrase such as "2 Apr".
    case date
    /// An emoji, or a common SF Symbol name.
    case icon
    /// A colour, by name or in hex.
    case color
    /// The word "yearly", or no value.
    case `repeat`
}

/// A countdown that has been deleted.
public struct RemovedCountdown: Equatable, Sendable {
    /// The name of the occasion.
    public let title: String
    /// The countdown as of today, or nil if it had no valid date.
    public let row: CountdownRow?
}

extension PlanService {
    /// Adds a countdown. `details` may give it an icon, a colour and a yearly repeat.
    @discardableResult
    public func addCountdown(titled title: String, on date: DayInput, details: FieldChanges<CountdownField> = [:])
        throws -> ChangeResult<CountdownRow>
    {
        var fields = details
        fields[.title] = title
        switch date {
        case .day(let day): fields[.date] = day.fieldText
        case .phrase(let text): fields[.date] = text
        }
        return try change { transaction in
            let plan = transaction.plan
            let pairs = try CountdownField.allCases.compactMap { field in
                try plan.yamlValue(of: fields[field] ?? "", for: field).map { YAMLValue.Pair(field.rawValue, $0) }
            }
            try transaction.save(plan.countdownsFile.document.appending(.map(pairs)))
            try transaction.applyEdits()
            let index = transaction.plan.countdownsFile.entries.last?.item
            return try transaction.validateCountdown(at: index, verb: "add")
        }
    }

    /// Changes some fields of a countdown. A `.matching` reference may also be the countdown's number in the file.
    @discardableResult
    public func updateCountdown(_ reference: Reference<Countdown>, _ changes: FieldChanges<CountdownField>) throws
        -> ChangeResult<CountdownRow>
    {
        try change { try $0.updateCountdown(reference, changes) }
    }

    /// Deletes a countdown.
    @discardableResult
    public func removeCountdown(_ reference: Reference<Countdown>) throws -> ChangeResult<RemovedCountdown> {
        try change { try $0.removeCountdown(reference) }
    }
}

extension PlanTransaction {
    mutating func updateCountdown(_ reference: Reference<Countdown>, _ changes: FieldChanges<CountdownField>) throws
        -> CountdownRow
    {
        let index = try plan.countdownFileEntry(reference).item
        var document = plan.countdownsFile.document
        for field in CountdownField.allCases {
            guard let text = changes[field] else { continue }
            let value = try plan.yamlValue(of: text, for: field)
            document = try document.setting([.item(index), .field(field.rawValue)], to: value)
        }
        try save(document)
        try applyEdits()
        return try validateCountdown(at: index, verb: "set")
    }

    mutating func removeCountdown(_ reference: Reference<Countdown>) throws -> RemovedCountdown {
        let entry = try plan.countdownFileEntry(reference)
        try save(plan.countdownsFile.document.removingEntry(at: [.item(entry.item)]))
        label = "countdown rm \(entry.title.quoted)"
        let row = entry.countdown.map { CountdownRow($0, on: plan.now.date) }
        return RemovedCountdown(title: entry.title, row: row)
    }

    /// Returns the countdown that was just written, and labels the transaction with its title.
    fileprivate mutating func validateCountdown(at index: Int?, verb: String) throws(PlanError) -> CountdownRow {
        guard let countdown = plan.savedCountdowns.first(where: { $0.index == index })?.countdown else {
            throw PlanError("this countdown has no date that can be read", help: .supply(.date, "give it one"))
        }
        label = "countdown \(verb) \(countdown.title.quoted)"
        return CountdownRow(countdown, on: plan.now.date)
    }
}

extension PlanSnapshot {
    /// Validates a field's text, and returns what to write for it, or nil to leave its key out.
    fileprivate func yamlValue(of input: String, for field: CountdownField) throws(PlanError) -> YAMLValue? {
        let text = input.oneLine.nfcNormalized
        switch field {
        case .title: return .text(try NameRules.validTitle(text))
        case .date:
            var context = phraseContext
            context.today = now.date
            return .text(try Day.parse(phrase: text, context: context).description)
        case _ where text.isNoneKeyword: return nil
        case .icon: return .text(text)
        case .color:
            _ = try Color.parse(text)
            return .text(text)
        case .repeat: return try Countdown.parseIsYearly(text) ? .text("yearly") : nil
        }
    }
}

extension RemovedCountdown: JSONValue {
    package var json: JSON { row?.json ?? JSON(["title": title]) }
}
