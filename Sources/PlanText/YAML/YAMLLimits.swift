import PlanModel

extension ReadingLimits {
    /// Habits, routines or countdowns in their file.
    package static let yamlItems = 5000
    /// Categories, phrases, filters or templates in the settings.
    package static let yamlNames = 500
}

extension Refusal {
    /// For a file's text that is at hand, and has more than `limit` bytes.
    package static func tooLarge(limit: Int) -> Refusal {
        Refusal("this is not read: larger than \(limit >> 20) MB", help: "split it into smaller files")
    }
}
