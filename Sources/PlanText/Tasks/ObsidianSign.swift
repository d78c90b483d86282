import PlanModel

/// A sign of the Obsidian Tasks plugin, which is read as one of the fields.
enum ObsidianSign {
    /// A date follows it.
    case date(Field)
    case priority(Priority)
}

extension Cursor {
    mutating func takeSign() -> ObsidianSign? {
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
        if sign != nil { take("\u{FE0F}") }
        return sign
    }
}

extension Priority {
    var sign: String { self == .high ? "⏫" : self == .medium ? "🔼" : "🔽" }
}
