import PlanModel
import UnicodeText

/// A task as a merge looks for it: anywhere in the other version of its page.
struct PlacedTask: Pairable {
    let line: TaskLine
    let part: PagePart
    /// Its slot and the heading above it.
    let place: String
    /// The id that it has, or would get with the first change.
    let id: String
    let keys: [[String]]

    static func all(in page: Page) -> [PlacedTask] {
        let outline = PageOutline(page)
        var taken = Set(page.tasks.compactMap(\.fields.id))
        var ranks: [String: Int] = [:]
        var (ahead, above) = (page.headings[...], "")
        return page.tasks.map { task in
            while let heading = ahead.first, heading.lines.lowerBound < task.index {
                let isNamed = heading.rankInDay == nil && (heading.level > 1 || ahead.startIndex > 0)
                above = isNamed ? page.text[heading.lines.lowerBound].gist : ""
                ahead.removeFirst()
            }
            let title = task.fields.title
            var id = task.fields.id
            while id == nil {
                let candidate = TaskID.derived(path: page.path.composed, title: title, rank: ranks[title, default: 0])
                ranks[title, default: 0] += 1
                if taken.insert(candidate).inserted { id = candidate }
            }
            return PlacedTask(task, part: outline.part(of: task), place: "\(task.slot.name)\n\(above)", id: id ?? "")
        }
    }

    private init(_ line: TaskLine, part: PagePart, place: String, id: String) {
        (self.line, self.part, self.place, self.id) = (line, part, place, id)
        let (whole, title) = (part.gist.joined(separator: "\n"), line.fields.title)
        keys = [
            [place + whole], ["\(id) \(line.fields.box == .movedOn) \(title)"], [id], [whole], [place + title], [title],
        ]
    }

    func canPair(with other: PlacedTask, at level: Int) -> Bool {
        let (own, theirs) = (line.fields, other.line.fields)
        // Two derived ids say no more than the titles do.
        if level == 1 || level == 2 { return own.id != nil || theirs.id != nil }
        if own.id != nil, theirs.id != nil { return own.id == theirs.id }
        // "Send invoice #acme" and "Send invoice #globex" have one title, and are two tasks.
        return own.tags.isEmpty || theirs.tags.isEmpty || own.tags.contains(where: theirs.hasTag)
    }

    /// A pill in the morning is not the one in the evening.
    func isApart(from other: PlacedTask) -> Bool {
        let (own, theirs) = (line.fields, other.line.fields)
        return own.id == nil && theirs.id == nil && (line.slot != other.line.slot || own.window != theirs.window)
    }

    /// Whether nothing has happened to it since `base`, unless that its id was written down.
    func isUnchanged(since base: PlacedTask) -> Bool {
        var fields = line.fields
        fields.id = base.line.fields.id
        return fields == base.line.fields && line.slot == base.line.slot && part.mark == base.part.mark
            && part.gist.dropFirst() == base.part.gist.dropFirst()
    }
}
