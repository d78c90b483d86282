import DayfoldFormat
import DayfoldInterop
import DayfoldModel
import DayfoldSupport

// Habits, routines and countdowns have the same keys and values in the YAML files and in Dayfold's JSON.

extension YAMLValue {
    /// Returns this map with a key for each of the lists that is not empty.
    fileprivate func adding(_ lists: KeyValuePairs<String, [YAMLValue]>) -> YAMLValue {
        guard case .map(let pairs) = self else { return self }
        return .map(pairs + lists.filter { !$0.value.isEmpty }.map { Pair($0.key, .list($0.value)) })
    }

    /// Describes a single day or a range of days. An end that equals `openEnd` is left out.
    init(_ days: ClosedRange<Day>, openEnd: Day? = nil) {
        let until = days.upperBound == openEnd ? nil : days.upperBound.description
        self =
            days.count == 1 ? .text("\(days.lowerBound)") : YAMLValue(["since": "\(days.lowerBound)", "until": until])
    }

    /// Converts a definition from JSON. Empty values and a habit's entries are left out.
    init(_ node: JSONNode) {
        switch node.value {
        case .object(let members):
            self = .map(
                members.filter { $0.key != "entries" && !$0.value.summary.isEmpty }.map {
                    Pair($0.key, YAMLValue($0.value))
                })
        case .array(let items): self = .list(items.map(YAMLValue.init))
        case .string, .literal, .null: self = .text(node.text ?? "")
        }
    }

    var asJSON: JSON {
        switch self {
        case .text(let text): .string(text)
        case .list(let items): .array(items.map(\.asJSON))
        case .map(let pairs): .object(pairs.map { ($0.key, $0.value.asJSON) })
        }
    }
}

extension Habit {
    /// The habit's entry in habits.yaml.
    var yaml: YAMLValue {
        let everHadTotal = terms.per != nil || earlierTerms.contains { $0.terms.per != nil }
        let earlierTerms = earlierTerms.map { past in
            func amount(_ amount: Amount?) -> String { amount.map(serialize) ?? "none" }
            return YAMLValue([
                "until": "\(past.until)", "minimum": amount(past.terms.minimum), "maximum": amount(past.terms.maximum),
                "goal": amount(past.terms.goal), "per": everHadTotal ? past.terms.per?.rawValue ?? "day" : nil,
                "repeat": "\(past.terms.schedule)",
            ])
        }
        func text(_ text: String?) -> String? { text.map(\.asTitle).flatMap { $0.isEmpty ? nil : $0 } }
        return YAMLValue([
            "name": name, "type": type == .yesNo && terms.maximum == nil && terms.minimum == nil ? nil : type.rawValue,
            "minimum": terms.minimum.map(serialize), "maximum": terms.maximum.map(serialize),
            "goal": terms.goal.map(serialize),
            "unit": text(unit), "per": terms.per?.rawValue, "icon": icon, "color": color?.description,
            "category": text(category),
            "since": since?.description,
            "until": until?.description, "repeat": terms.schedule == .daily ? nil : terms.schedule.description,
            "remind": reminder?.description, "health": text(healthMetric),
        ]).adding([
            "aliases": aliases.map(YAMLValue.text),
            "pauses": pauses.map { YAMLValue($0, openEnd: Habit.indefinitePauseEnd) },
            "earlier": earlierTerms,
        ])
    }
}

extension Routine {
    /// The routine's entry in routines.yaml.
    var yaml: YAMLValue {
        var prototype = prototype
        // The `subtasks` key holds only titles, so subtasks with a status, a depth or notes are written among the
        // notes.
        if prototype.subtasks.contains(where: { $0 != Subtask(title: $0.title, checkbox: .open) }) {
            prototype.notes = exchangeItem.body
            prototype.subtasks = []
        }
        prototype.notes = prototype.notes.map(\.printable)
        prototype.fields.location = prototype.fields.location?.asTitle
        let schedule = YAMLValue([
            "id": id, "title": title, "type": kind == .event ? kind.rawValue : nil, "repeat": "\(timing.recurrence)",
            "since": timing.since?.description, "until": timing.until?.description,
            "count": maxOccurrences?.description,
            "zone": zone,
            "missed": missedPolicy == .latest ? nil : missedPolicy.rawValue,
        ])
        let earlierTerms = earlierTimings.map {
            YAMLValue([
                "until": $0.until?.description, "repeat": "\($0.recurrence)", "since": $0.since?.description,
                "time": $0.timeRange?.description ?? "none",
            ])
        }
        guard case .map(let pairs) = schedule else { return schedule }
        return YAMLValue.map(pairs + prototype.yamlPairs.dropFirst()).adding([
            "except": excludedDays.map { YAMLValue($0) }, "earlier": earlierTerms,
        ])
    }
}

extension Countdown {
    /// The countdown's entry in countdowns.yaml.
    var yaml: YAMLValue {
        YAMLValue([
            "title": title.asTitle, "date": "\(date)", "icon": icon == Icon.star ? nil : icon,
            "color": color == .blue ? nil : color.description, "repeat": isYearly ? "yearly" : nil,
        ])
    }
}
