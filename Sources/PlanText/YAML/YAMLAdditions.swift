import PlanModel

extension YAMLDocument {
    /// Adds maps to the list that the file is. The first finds their place and indent, and the others follow it at once.
    package func appending(contentsOf items: [YAMLValue]) throws -> YAMLDocument {
        guard let first = items.first else { return self }
        let (document, rest) = (try appending(first), items.dropFirst())
        guard let last = document.root?.items?.last, last.style == .block,
            case .list(let present) = document.root?.value
        else { return try rest.reduce(document) { try $0.appending($1) } }
        let text = document.text
        let lead = Array(text.text[text.start(of: text.line(at: last.span.lowerBound))..<last.span.lowerBound])
        let line = text.line(at: document.end(of: last))
        var bytes: [UInt8] = []
        for case .map(let pairs) in rest {
            for (index, spelt) in pairs.flatMap({ $0.lines() }).enumerated() {
                bytes += text.ending(near: line)
                bytes += lead.map { index > 0 && $0.isOne(of: "-") ? .space : $0 }
                bytes += spelt.utf8
            }
        }
        let end = text.lines[line].upperBound
        return try document.confirming([.init(range: end..<end, bytes: bytes)], is: .list(present + rest))
    }
}
