import PlanModel

extension Page {
    /// Its headings, with the tasks, events and habit entries under each.
    package var outline: [OutlineEntry] {
        var index = 0
        func entries(_ parts: [PagePart]) -> [OutlineEntry] {
            parts.flatMap { part in
                let start = index + part.gap.count
                index = start + part.lines.count
                let children = entries(part.children)
                func entry(_ name: String, _ kind: OutlineEntry.Kind, _ detail: String = "") -> [OutlineEntry] {
                    guard !name.isEmpty else { return children }
                    let range = text.range(ofLines: start..<index)
                    return [OutlineEntry(name: name, detail: detail, kind: kind, range: range, children: children)]
                }
                let (words, box) = (
                    part.head.listItem?.text.plainRest ?? part.lines[0].gist, part.head.listItem?.box?.value
                )
                let mark = "[\(String(decoding: box?.mark ?? [], as: UTF8.self))]"
                return switch part.kind {
                case .title, .heading: entry(part.head.heading?.name ?? words, .heading)
                case .task(let task, _): entry(task.fields.title, .task, mark)
                case .subtask: entry(words, .task, mark)
                case .event(let fields): entry(fields.title, .event, fields.window?.description ?? "")
                case .entry(let logged): entry(logged.habit, .habit, words)
                case .text, .row, .frontMatter: children
                }
            }
        }
        return text.isReadable ? entries(PageOutline(self).parts) : []
    }

    /// The task that this line is, or is under.
    package func task(around line: Int) -> TaskLine? {
        tasks.last { $0.index <= line }.flatMap { extent(of: $0).contains(line) ? $0 : nil }
    }

    package func isInHabitLog(_ line: Int) -> Bool { headings.last { $0.lines.upperBound <= line }?.section == .habits }

    /// What follows the marker and the box, if a line that starts like this is a list item.
    package static func item(startingWith lead: String) -> (hasBox: Bool, text: String)? {
        let bytes = Array(lead.utf8)
        return MarkdownLine(Cursor(bytes)).listItem.map {
            ($0.box != nil, String(decoding: bytes[$0.text.index...], as: UTF8.self))
        }
    }

    /// The headings that mean something in a day.
    package static var partNames: [String] {
        (Heading.Role.parts + Bucket.allCases.map(Heading.Role.bucket)).map(\.name)
    }
}

extension YAMLDocument {
    /// Its top-level keys, or one entry for each of its items.
    package var outline: [OutlineEntry] {
        func entry(_ name: String?, from start: Int, to node: YAMLNode) -> OutlineEntry {
            let name = name?.oneLine ?? ""
            return OutlineEntry(
                name: name.isEmpty ? "(no name)" : name, detail: "", kind: .key,
                range: text.range(start..<max(start, end(of: node))), children: [])
        }
        return root?.entries?.map { entry($0.key.scalar, from: $0.key.span.lowerBound, to: $0.value) }
            ?? (root?.items ?? []).map { entry($0.value.label, from: $0.span.lowerBound, to: $0) }
    }
}
