import DayfoldModel
import DayfoldSupport

/// The shorthands of Todoist and todo.txt, and the words with which people start a line.
extension ByteScanner {
    /// Takes `p1`, `!!2`, `!!!`, `(A)`, `+work` or `@errands`.
    mutating func takeShorthandClause() -> Clause? {
        skipSpaces()
        let priorities: KeyValuePairs<String, Priority> = [
            "p1": .high, "p2": .medium, "p3": .low, "!!1": .high, "!!2": .medium, "!!3": .low, "!!!": .high,
            "(A)": .high, "(B)": .medium, "(C)": .low,
        ]
        let start = index
        let isPlace = take("@")
        if isPlace || take("+") {
            guard next?.isLetter == true, case let name = takeToPhraseEnd(), NameRules.isValidTag(bytes[name]) else {
                return nil
            }
            return Clause(.startOrEnd, isPlace ? .keyed(.at, text(name)) : .tag(text(name)))
        }
        take { !$0.isOne(of: " ,:;") }
        let word = text(start..<index)
        // In "Choose option (A)", the letter is a label, so todo.txt's priority counts only at the start.
        guard let priority = priorities.first(where: { $0.key == word || $0.key == word.folded })?.value,
            start == 0 || !word.hasPrefix("(")
        else { return nil }
        return Clause(.startOrEnd, .priority(priority))
    }

    /// Takes words such as "remind me to" or "need to". Returns whether they ask for a reminder.
    mutating func takeLeadIn() -> Bool? {
        wholeWords { scanner in
            if scanner.accept("please") { scanner.take(",") }
            if scanner.accept("remind me to", "remind me about", "remind me", "set a reminder to", "reminder to") {
                return true
            }
            if scanner.takeIf({ $0.accept("reminder") && $0.next?.isOne(of: ":") == true }) { return true }
            if scanner.takeIf({ $0.accept("todo", "to do", "task", "note to self") && $0.next?.isOne(of: ":") == true })
            {
                return false
            }
            let isNegated = scanner.takeIf {
                $0.accept("dont", "do not") || ($0.accept("don") && $0.takeApostrophe() && $0.take("t"))
            }
            if isNegated { return scanner.accept("forget to", "forget") ? false : nil }
            scanner.accept("i")
            let isLeadIn = scanner.accept(
                "need to", "have to", "remember to", "must remember to", "make sure to", "got to", "gotta")
            return isLeadIn ? false : nil
        }
    }
}

extension Recurrence {
    /// Parses the value of todo.txt's `rec:`, such as `2w` or `+1m`. Without the `+`, it counts from completion. The
    /// unit `b` is a business day.
    package init?(todoTxt rule: String) {
        let units: [Character?: TimeUnit] = ["d": .day, "w": .week, "m": .month, "y": .year]
        let isStrict = rule.hasPrefix("+")
        let number = rule.dropFirst(isStrict ? 1 : 0).dropLast()
        guard let count = number.isEmpty ? 1 : Int(number), Self.validIntervals.contains(count) else { return nil }
        if let unit = units[rule.last] {
            self.init(every: count, unit, isAfterDone: !isStrict)
            return
        }
        guard rule.last == "b", count == 1 || count % 5 == 0 else { return nil }
        self.init(every: max(1, count / 5), .week, isAfterDone: count > 1 && !isStrict)
        if count == 1 { weekdays = Weekday.workdays }
    }
}
