import DayfoldLanguage
import DayfoldModel
import DayfoldSupport

/// How fields are written on a line of Markdown.
extension TaskField {
    fileprivate static let byKey = Dictionary(
        uniqueKeysWithValues: allCases.filter { $0.definition.prefix == nil }.map { ($0.rawValue, $0) })

    /// The text that is written in front of the value.
    var prefix: String { definition.prefix ?? rawValue + ":" }

    /// Whether the key counts only in front of a valid value. This holds for every field that is newer than format 1,
    /// so that a word such as `energy:bill` stays part of the title, with no diagnostic and no escape.
    fileprivate var needsValidValue: Bool { self == .energy }

    var isTimestamp: Bool {
        if case .timestamp = storage { true } else { false }
    }

    /// Valid values to show after `prefix` in the diagnostic for a malformed one.
    /// This is nil if a word with a malformed value is no mistake, but just part of the title.
    var validExamples: String? {
        guard definition.prefix == nil else { return nil }
        let examples: [String]? =
            switch storage {
            case .duration: ["50m"]
            case .keyword(_, let type, _): type.words
            case .reminder: ["13:45", "-15m"]
            case .wait: ["2026-12-31", "someday"]
            case .deadline: ["2026-12-31", "2026-12-31T17:00"]
            case .day: ["2026-12-31"]
            case .timestamp: self == .from ? ["2026-12-31"] : ["08:02", "2026-12-31T08:02"]
            case .text, .projectName, .taskID, .timeRange, .tags, .prerequisites: nil
            }
        return examples?.joined(separator: " or \(prefix)")
    }

    /// Returns the text that follows `prefix`, or nil if the field is not set. The result for `tag` is always nil,
    /// because a line can have many tags.
    func formattedValue(in fields: TaskFields, context: FieldContext = FieldContext()) -> String? {
        switch storage {
        case .text, .projectName: text(in: fields).map(Self.formatName)
        case .timestamp(let property) where self != .from: fields[property].map(context.formatTimestamp)
        default: text(in: fields)
        }
    }

    /// Parses the value that follows `prefix` into `fields`.
    ///
    /// Returns false, with `fields` unchanged, unless a value of the right form ends at the end of a word. Throws for a
    /// value that has the right form but is invalid, such as 30 February. The scanner may have moved in either case.
    func parseValue(_ scanner: inout ByteScanner, into fields: inout TaskFields, context: FieldContext)
        throws(PlanError)
        -> Bool
    {
        func set<Value>(_ property: Property<Value>, _ value: Value?) -> Bool {
            guard let value, scanner.isAtWordEnd else { return false }
            fields[property] = value
            return true
        }
        switch storage {
        case .text(let property): return set(property, scanner.takeName())
        case .keyword(let property, let type, _):
            let word = scanner.takeLetters()
            return type.init(rawValue: word) != nil && set(property, word)
        // A tilde is common in titles, so what follows it is never reported.
        case .duration(let property) where self == .estimate: return set(property, try? scanner.takeMinutes())
        case .duration(let property): return set(property, try scanner.takeMinutes())
        case .day(let property): return set(property, try scanner.takeDate(order: context.dateOrder))
        case .timeRange(let property): return set(property, try scanner.takeTimeRange())
        case .projectName(let property):
            return set(property, scanner.takeName().flatMap { try? NameRules.validProjectName($0) })
        case .taskID(let property): return set(property, scanner.takeID())
        case .deadline(let property):
            return set(property, try scanner.takeDateTimeAllowingSpace(order: context.dateOrder))
        case .timestamp(let property): return set(property, try scanner.takeTimestamp(context))
        case .wait(let property):
            if scanner.take("someday") { return set(property, .someday) }
            return set(
                property, try scanner.takeDateTimeAllowingSpace(order: context.dateOrder).map { .until($0.date) })
        case .reminder(let property): return set(property, try scanner.takeReminder())
        case .tags:
            guard let tag = scanner.takeTagName() else { return false }
            fields.tags.append(tag)
            return true
        case .prerequisites:
            let start = scanner.index
            scanner.skipWord()
            guard let ids = TaskID.parseList(scanner.bytes[start..<scanner.index]) else { return false }
            fields.prerequisiteIDs = ids
            return true
        }
    }

    static func formatName(_ name: String) -> String { name.utf8.contains(.space) ? "\"\(name)\"" : name }
}

extension FieldContext {
    /// Omits the date if the time alone would parse back to the same timestamp.
    fileprivate func formatTimestamp(_ timestamp: PlanDateTime) -> String {
        guard let day, let time = timestamp.time, timestamp == PlanDateTime(day, time), time >= dayStarts else {
            return timestamp.description
        }
        return time.description
    }
}

extension ByteScanner {
    /// Takes the symbol, or the key and colon, that starts a field.
    mutating func takeFieldPrefix() -> TaskField? {
        if take("#") { return .tag }
        if take("^") { return .id }
        if take("!") { return .priority }
        if take("~") { return .estimate }
        return attempt { scanner in
            let key = scanner.take(while: \.isLetter)
            guard scanner.take(":"), let field = TaskField.byKey[scanner.text(key).folded] else { return nil }
            return field.needsValidValue && !scanner.isAtValue(of: field) ? nil : field
        }
    }

    private func isAtValue(of field: TaskField) -> Bool {
        var fields = TaskFields(title: "")
        return lookAhead { (try? field.parseValue(&$0, into: &fields, context: FieldContext())) == true }
    }

    mutating func takeID() -> String? {
        let start = index
        skipWord()
        return TaskID.isValid(bytes[start..<index]) ? text(start..<index) : nil
    }

    fileprivate mutating func takeTagName() -> String? {
        let start = index
        skipWord()
        return NameRules.isValidTag(bytes[start..<index]) ? normalizedText(in: start..<index) : nil
    }

    /// Takes one word, or several in double quotes.
    fileprivate mutating func takeName() -> String? {
        let start = index
        if take("\""), skip(past: "\""), isAtWordEnd, index - start > 2 {
            return normalizedText(in: start + 1..<index - 1)
        }
        index = start
        skipWord()
        guard index > start, !bytes[start..<index].contains(where: { $0.isOne(of: "`\"") }) else { return nil }
        return normalizedText(in: start..<index)
    }

    fileprivate mutating func takeTimestamp(_ context: FieldContext) throws(PlanError) -> PlanDateTime? {
        if let day = context.day, let time = try takeTime() {
            return PlanDateTime(at: time, during: day, dayStarts: context.dayStarts)
        }
        return try takeDateTimeAllowingSpace(order: context.dateOrder)
    }
}
