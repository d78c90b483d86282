import DayfoldModel

extension SizeLimits {
    /// The most routines or countdowns that are read from one file.
    package static let yamlItems = 5000
    /// The limit on habits is lower, because statistics look at each day of each habit.
    package static let habits = 500
    /// The most categories, phrases, filters or templates that are read from the settings.
    package static let yamlNames = 500
}

extension PlanError {
    /// The error for text that is already in memory, but is not parsed because it has more than `limit` bytes.
    package static func tooLarge(limit: Int) -> PlanError {
        PlanError("this is not read: larger than \(limit >> 20) MB", help: "split it into smaller files")
    }
}
