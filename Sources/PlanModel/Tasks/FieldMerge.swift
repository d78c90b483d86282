/// What two versions of a task's line come to. With the version that both started from, a change on one side stands.
package struct FieldMerge {
    /// Starts the note or comment that keeps a losing value. It names no time or device, so devices write equal bytes.
    package static let noteLead = "Another copy had: "

    package private(set) var fields: TaskFields
    /// What only their line says, and `fields` does not.
    package private(set) var lost: [String] = []

    package init(base: TaskFields?, ours: TaskFields, theirs: TaskFields) {
        let sides = [ours, theirs]
        let trace = sides.count { $0.box == .movedOn } == 1 ? sides.first { $0.box == .movedOn } : nil
        // The fields that a new `[>]` lacks have gone with the task; nobody took them away.
        let base = trace != nil && base?.box != .movedOn ? nil : base
        var fields = ours
        func merge<Value: Equatable>(_ field: WritableKeyPath<TaskFields, Value?>) {
            let (own, other) = (ours[keyPath: field], theirs[keyPath: field])
            fields[keyPath: field] = oneSidedChange(from: base.map { $0[keyPath: field] }, own, other) ?? own ?? other
        }
        fields.title = oneSidedChange(from: base?.title, ours.title, theirs.title) ?? ours.title
        merge(\.window)
        merge(\.priority)
        merge(\.wait)
        merge(\.remind)
        merge(\.carry)
        merge(\.until)
        for field in [\TaskFields.estimate, \.spent] { merge(field) }
        for field in [\TaskFields.project, \.after, \.at, \.id] { merge(field) }
        for field in [\TaskFields.due, \.added, \.started] { merge(field) }
        let lastMoved = theirs.moved?.wall ?? .min > ours.moved?.wall ?? .min ? theirs : ours
        (fields.moved, fields.from) = (lastMoved.moved, lastMoved.from)
        if ours.moved == theirs.moved { merge(\.from) }
        fields.addTags(theirs.tags)
        if let base { fields.tags.removeAll { base.hasTag($0) && !(ours.hasTag($0) && theirs.hasTag($0)) } }

        let deciding = Self.settlingTheBox(base: base, ours: ours, theirs: theirs)
        (fields.box, fields.done, fields.reopened) = (deciding.box, deciding.done, deciding.reopened)
        if ours.started != theirs.started {
            // Whoever stopped the timer has its minutes in `spent:` already.
            let isCounted = sides.contains {
                $0.started == nil && $0.spent ?? .zero > sides.compactMap(\.spentWhileRunning).max() ?? .zero
            }
            if fields.box != .started || (isCounted && sides.contains { $0.started != nil }) { fields.started = nil }
        }
        self.fields = fields
        let known = Set(fields.statements + (base?.statements ?? []))
        lost = theirs.statements.filter { !known.contains($0) }
        if let until = theirs.until, until != fields.until, until != base?.until { lost.append("until \(until)") }
    }

    private static func settlingTheBox(base: TaskFields?, ours: TaskFields, theirs: TaskFields) -> TaskFields {
        if let base {
            if base.hasTheBox(of: theirs) { return ours }
            if base.hasTheBox(of: ours) { return theirs }
        }
        if (ours.box == .movedOn) != (theirs.box == .movedOn) {
            let (trace, live) = ours.box == .movedOn ? (ours, theirs) : (theirs, ours)
            let saysNoMore =
                Set(live.statements).isSubset(of: trace.statements) && live.tags.allSatisfy(trace.hasTag)
                && live.moved == trace.moved
            // A line that stays is folded into the moved task by reading, tick and all.
            return live.box == .open && (saysNoMore || trace.id == nil) ? trace : live
        }
        func weight(_ side: TaskFields) -> (Int, Int) {
            (
                max(side.done?.wall ?? .min, side.reopened?.wall ?? .min), side.box.weight
            )
        }
        return weight(theirs) > weight(ours) ? theirs : ours
    }
}

/// The value that both sides have, or that of the one side that changed it. Nil if they disagree.
package func oneSidedChange<Value: Equatable>(from base: Value?, _ ours: Value, _ theirs: Value) -> Value? {
    if ours == theirs || base == .some(theirs) { return .some(ours) }
    return base == .some(ours) ? .some(theirs) : .none
}

extension Box {
    /// Where no stamp decides, the heavier box wins a merge.
    package var weight: Int { [.open, .movedOn, .started, .dropped, .done].firstIndex(of: self) ?? 0 }
}

extension TaskFields {
    fileprivate var spentWhileRunning: Amount? { started == nil ? nil : spent }

    fileprivate func hasTheBox(of other: TaskFields) -> Bool {
        (box, done, reopened) == (other.box, other.done, other.reopened)
    }
}
