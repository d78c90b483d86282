import PlanModel

/// Markdown links from a page to other files of the plan.
package enum Links {
    package static let attachments = "attachments"

    /// A link to `target` for a line of the page at `page`. Both are paths from the plan folder.
    package static func link(_ name: String, to target: String, from page: String) -> String {
        let label = name.oneLine.map { "[]\\`<".contains($0) ? "\\\($0)" : String($0) }.joined()
        let encoded = target.utf8.flatMap { byte in
            byte.isLetter || byte.isDigit || byte >= 0x80 || byte.isOne(of: "/-_.")
                ? [byte] : Array(("%" + String(0x100 + Int(byte), radix: 16, uppercase: true).dropFirst()).utf8)
        }
        return "[\(label)](\(String(decoding: way(from: page, to: parts(encoded)), as: UTF8.self)))"
    }

    /// The links to attachments in a line of notes, each as it is written.
    static func toAttachments(in note: String) -> [String] {
        let line = Array(note.utf8)
        var searched = 0
        return targets(in: line).compactMap { target in
            defer { searched = target.upperBound }
            let start = (searched..<target.lowerBound).last {
                line[$0].isOne(of: "[") && ($0 == 0 || !line[$0 - 1].isOne(of: "\\"))
            }
            guard isAttachment(parts(line[target]).drop { $0 == up }), let start,
                let end = line[target.upperBound...].firstIndex(of: UInt8(ascii: ")"))
            else { return nil }
            let isImage = start > 0 && line[start - 1].isOne(of: "!")
            return String(decoding: line[start - (isImage ? 1 : 0)...end], as: UTF8.self)
        }
    }

    /// Keeps links working in a line that moves to another page.
    ///
    /// Only links that start with a dot or lead to an attachment change: Obsidian finds bare names from anywhere.
    static func rebase(_ line: [UInt8], from old: String, to new: String) -> [UInt8] {
        guard parts(old.utf8).dropLast() != parts(new.utf8).dropLast() else { return line }
        return line.applying(
            targets(in: line).compactMap { range in
                let written = parts(line[range])
                var target = Array(parts(old.utf8).dropLast())
                for part in written where part != here {
                    if part == up, let last = target.last, last != up {
                        target.removeLast()
                    } else {
                        target.append(part)
                    }
                }
                guard written.first == up || written.first == here || isAttachment(target[...]) else { return nil }
                return .init(range: range, bytes: way(from: new, to: target))
            })
    }

    /// Points links to attachments at the plan's folder for them, from wherever they were written.
    static func anchorAttachments(in line: [UInt8], at page: String) -> [UInt8] {
        line.applying(
            targets(in: line).compactMap { range in
                let target = parts(line[range]).drop { $0 == up }
                return isAttachment(target) ? .init(range: range, bytes: way(from: page, to: Array(target))) : nil
            })
    }

    private static let up = Array("..".utf8)
    private static let here = Array(".".utf8)

    private static func isAttachment(_ parts: ArraySlice<[UInt8]>) -> Bool { parts.first == Array(attachments.utf8) }

    private static func parts(_ path: some Collection<UInt8>) -> [[UInt8]] {
        Array(path).split(separator: UInt8(ascii: "/"), omittingEmptySubsequences: false).map { Array($0) }
    }

    private static func way(from page: String, to target: [[UInt8]]) -> [UInt8] {
        let folder = parts(page.utf8).dropLast()
        let shared = zip(folder, target.dropLast()).prefix { $0 == $1 }.count
        var steps = repeatElement(up, count: folder.count - shared) + target.dropFirst(shared)
        // The dot marks it as a link to rebase at the next move too.
        if steps.first != up, !isAttachment(target[...]) { steps.insert(here, at: 0) }
        return Array(steps.joined(separator: "/".utf8))
    }

    /// Of `[text](target)` outside code, and of a line `[label]: target`.
    private static func targets(in line: [UInt8]) -> [Range<Int>] {
        var cursor = MarkdownLine(Cursor(line)).content
        func takeTarget() -> Range<Int> {
            cursor.take("<") ? cursor.take { !$0.isOne(of: ">") } : cursor.take { !$0.isOne(of: ") ") }
        }
        if cursor.maybe({ $0.take("[") && $0.skip(past: "]") && $0.take(":") && $0.skipSpaces() ? true : nil }) != nil {
            return [takeTarget()]
        }
        var (targets, spans) = ([Range<Int>](), CodeSpans())
        while !cursor.isAtEnd {
            if cursor.take("](") { targets.append(takeTarget()) } else { spans.step(&cursor) }
        }
        return targets
    }
}
