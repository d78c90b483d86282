import DayfoldLanguage
import DayfoldModel
import DayfoldSupport

/// An emoji that the Obsidian Tasks plugin uses as a field. Dayfold parses it as the equivalent field of its own.
enum ObsidianSign {
    /// A sign that is followed by a date.
    case date(TaskField)
    case priority(Priority)
}

extension ByteScanner {
    mutating func takeObsidianSign() -> ObsidianSign? {
        // Every sign starts with one of these two bytes, so most words are rejected at once.
        guard next == 0xF0 || next == 0xE2 else { return nil }
        let sign: ObsidianSign? =
            if take("📅") || take("📆") || take("🗓") {
                .date(.due)
            } else if take("✅") {
                .date(.done)
            } else if take("➕") {
                .date(.added)
            } else if take("⏳") || take("⌛") || take("🛫") {
                .date(.wait)
            } else if take("🔺") || take("⏫") {
                .priority(.high)
            } else if take("🔼") {
                .priority(.medium)
            } else if take("🔽") || take("⏬") {
                .priority(.low)
            } else {
                nil
            }
        if sign != nil { skipEmojiVariationSelector() }
        return sign
    }

    /// Takes the start of a field of the Tasks plugin that Dayfold keeps as text: an emoji, or Dataview's `[due::`.
    /// Returns the most words that its value can have.
    mutating func takeOtherObsidianField() -> Int? {
        if take("🔁") || take("⛔") { return .max }
        if take("🆔") || take("🏁") || take("❌") { return 1 }
        guard take("[") || take("("), !take(while: \.isLetter).isEmpty, take("::") else { return nil }
        return .max
    }
}

extension Priority {
    var obsidianSign: String {
        switch self {
        case .high: "⏫"
        case .medium: "🔼"
        case .low: "🔽"
        }
    }
}
