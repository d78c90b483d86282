/// A condition on an iCalendar component, as section 9.7 of RFC 4791 defines it for a `calendar-query`.
package struct CalendarFilter: Sendable {
    /// What a filter's name refers to.
    package enum Subject: Sendable {
        case component, property, parameter
    }

    /// A search for a substring.
    package struct TextMatch: Sendable {
        package let text: String
        package let ignoresCase: Bool
        package let isNegated: Bool

        package init(_ text: String, ignoresCase: Bool, isNegated: Bool) {
            self.text = text
            self.ignoresCase = ignoresCase
            self.isNegated = isNegated
        }

        package func matches(_ value: String) -> Bool {
            isNegated != (ignoresCase ? value.folded.containsSubstring(text.folded) : value.containsSubstring(text))
        }
    }

    package let subject: Subject
    /// The name is in lower case.
    package let name: String
    /// Whether the filter asks for the subject to be missing.
    package var requiresAbsence = false
    /// The instants that the subject must overlap, in seconds since 1970.
    package var instants: Range<Int>?
    package var textMatch: TextMatch?
    /// The filters that the subject's own components, properties or parameters must all pass.
    package var children: [CalendarFilter] = []

    package init(_ subject: Subject, named name: String) {
        self.subject = subject
        self.name = name.folded
    }
}
