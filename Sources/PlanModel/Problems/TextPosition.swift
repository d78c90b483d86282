/// A place in a file as editors count: lines from 0, and UTF-16 units from the start of the line.
package struct TextPosition: Comparable, Sendable {
    package let line: Int
    package let unit: Int

    package init(line: Int, unit: Int) {
        self.line = line
        self.unit = unit
    }

    package static func < (left: TextPosition, right: TextPosition) -> Bool {
        (left.line, left.unit) < (right.line, right.unit)
    }
}

/// New text for a part of a file.
package struct TextEdit: Equatable, Sendable {
    package let range: Range<TextPosition>
    package let text: String

    package init(_ range: Range<TextPosition>, text: String) {
        self.range = range
        self.text = text
    }
}

/// A line of a file's outline.
package struct OutlineEntry: Sendable {
    package enum Kind: Sendable {
        case heading, task, event, habit, key
    }

    package let name: String
    package let detail: String
    package let kind: Kind
    package let range: Range<TextPosition>
    package let children: [OutlineEntry]

    package init(name: String, detail: String, kind: Kind, range: Range<TextPosition>, children: [OutlineEntry]) {
        self.name = name
        self.detail = detail
        self.kind = kind
        self.range = range
        self.children = children
    }
}
