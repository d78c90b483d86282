extension TaskField {
    /// The words that describe one field.
    package final class Definition: Sendable {
        /// What a line has in front of the value, if that is not the field's name and a colon.
        package let prefix: String?
        /// The field's name in a form. A field has a label if and only if the user can set it.
        package let label: String
        /// A few words that an editor shows beside the field's name.
        package let summary: String
        /// What an option's help calls the value, such as `DAY`. Shell completion offers values by this word.
        package let placeholder: String
        /// The help text of the field's option.
        package let help: String
        /// The hint that a form shows in the empty field.
        package let example: String

        init(
            prefix: String? = nil, label: String = "", summary: String = "",
            placeholder: String = "", help: String = "", example: String = ""
        ) {
            self.prefix = prefix
            self.label = label
            self.summary = summary
            self.placeholder = placeholder
            self.help = help
            self.example = example
        }
    }

    /// An optional property of `TaskFields`. A key path would say the same, but is many times slower to follow.
    @usableFromInline package struct Property<Value>: Sendable {
        @usableFromInline let get: @Sendable (TaskFields) -> Value?
        @usableFromInline let set: @Sendable (inout TaskFields, Value?) -> Void
    }

    /// The kind of value that a field holds, and the property of `TaskFields` that holds it.
    ///
    /// Parsers and writers switch over these kinds, so a new field of an existing kind needs no change to them.
    package enum Storage: Sendable {
        /// One line of free text.
        case text(Property<String>)
        /// One of a few words, which consist of letters. `none` is what a form calls the lack of a value.
        case keyword(Property<String>, any Keyword.Type, none: String)
        /// A number of minutes.
        case duration(Property<Amount>)
        case day(Property<Day>)
        case timeRange(Property<TimeRange>)
        case projectName(Property<String>)
        case taskID(Property<String>)
        case deadline(Property<PlanDateTime>)
        case timestamp(Property<PlanDateTime>)
        case wait(Property<Wait>)
        case reminder(Property<Reminder>)
        /// The tags, of which a line can have many.
        case tags
        /// The ids of the prerequisites, which are written as one value with commas between them.
        case prerequisites
    }

    /// Returns the field's value as text, or nil if it has none. The result for `tag` is always nil.
    package func text(in fields: TaskFields) -> String? {
        switch storage {
        case .text(let property), .keyword(let property, _, _), .projectName(let property), .taskID(let property):
            fields[property]
        case .duration(let property): fields[property]?.formattedDuration
        case .day(let property): fields[property]?.description
        case .timeRange(let property): fields[property]?.description
        case .deadline(let property), .timestamp(let property): fields[property]?.description
        case .wait(let property): fields[property]?.description
        case .reminder(let property): fields[property]?.description
        case .tags: nil
        case .prerequisites: fields.prerequisiteIDs.isEmpty ? nil : fields.prerequisiteIDs.joined(separator: ",")
        }
    }

    /// Gives `target` the value that this field has in `source`.
    package func copy(from source: TaskFields, to target: inout TaskFields) {
        func copy<Value>(_ property: Property<Value>) { target[property] = source[property] }
        switch storage {
        case .text(let property), .keyword(let property, _, _), .projectName(let property), .taskID(let property):
            copy(property)
        case .duration(let property): copy(property)
        case .day(let property): copy(property)
        case .timeRange(let property): copy(property)
        case .deadline(let property), .timestamp(let property): copy(property)
        case .wait(let property): copy(property)
        case .reminder(let property): copy(property)
        case .tags: target.tags = source.tags
        case .prerequisites: target.prerequisiteIDs = source.prerequisiteIDs
        }
    }

    /// Removes this field's value.
    package func clear(in fields: inout TaskFields) { copy(from: TaskFields(title: ""), to: &fields) }
}

extension TaskFields {
    @inlinable package subscript<Value>(property: TaskField.Property<Value>) -> Value? {
        get { property.get(self) }
        set { property.set(&self, newValue) }
    }
}

extension Optional where Wrapped: Keyword {
    /// The raw value, which lets the table of fields treat all keyword types alike.
    var word: String? {
        get { self?.rawValue }
        set { self = newValue.flatMap(Wrapped.init(rawValue:)) }
    }
}
