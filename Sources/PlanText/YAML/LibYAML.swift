import CYAML
import PlanModel

/// Builds nodes from libyaml's events. libyaml has no limits of its own, so they are kept here.
struct LibYAML {
    struct Failure: Error {
        let offset: Int
        let reason: Refusal
        /// Past a limit, no other way of reading is tried.
        var isPastLimit = false
    }

    /// How much has been read from a file, counting each alias as all that it stands for.
    struct Size {
        var values = 0
        var bytes = 0
    }

    private struct Open {
        var node: YAMLNode
        var children: [YAMLNode] = []
        var height = 0
        let anchor: String?
        let sizeBefore: Size
    }

    private var open: [Open] = []
    private var anchors: [String: (node: YAMLNode, size: Size, height: Int)] = [:]
    private var documents: [YAMLNode] = []
    private var size: Size

    /// One node for each document in the input.
    static func parse(_ input: YAMLInput, size: inout Size) throws(Failure) -> [YAMLNode] {
        var builder = LibYAML(size: size)
        let failure = input.bytes.withUnsafeBufferPointer { builder.run($0, input: input) }
        if let failure { throw failure }
        size = builder.size
        return builder.documents
    }

    private mutating func run(_ bytes: UnsafeBufferPointer<UInt8>, input: YAMLInput) -> Failure? {
        guard let start = bytes.baseAddress, !bytes.isEmpty else { return nil }
        // The parser holds a pointer to itself, so it must not move.
        let parser = UnsafeMutablePointer<yaml_parser_t>.allocate(capacity: 1)
        yaml_parser_initialize(parser)
        defer {
            yaml_parser_delete(parser)
            parser.deallocate()
        }
        yaml_parser_set_input_string(parser, start, bytes.count)
        func offset(_ mark: yaml_mark_t) -> Int { input.offset(line: mark.line, column: mark.column) }
        while true {
            var event = yaml_event_t()
            guard yaml_parser_parse(parser, &event) != 0 else {
                let problem = parser.pointee.problem.map { String(cString: $0) } ?? "out of memory"
                // For something left unfinished, its start says more than the place where that was noticed.
                let isUnfinished =
                    problem.holds("end of stream") || problem.holds("expected ','") || problem.holds("expected ':'")
                let mark =
                    isUnfinished && parser.pointee.context != nil
                    ? parser.pointee.context_mark : parser.pointee.problem_mark
                return Failure(offset: offset(mark), reason: Self.explain(problem))
            }
            defer { yaml_event_delete(&event) }
            if event.type == YAML_STREAM_END_EVENT { return nil }
            let span = offset(event.start_mark)..<max(offset(event.start_mark), offset(event.end_mark))
            do { try take(event, span: span) } catch { return error }
        }
    }

    private mutating func take(_ event: yaml_event_t, span: Range<Int>) throws(Failure) {
        func name(_ anchor: UnsafeMutablePointer<yaml_char_t>?) -> String? { anchor.map { String(cString: $0) } }
        func begin(_ content: YAMLNode.Content, _ style: YAMLNode.Style, anchor: UnsafeMutablePointer<yaml_char_t>?) {
            open.append(
                Open(node: YAMLNode(content: content, span: span, style: style), anchor: name(anchor), sizeBefore: size)
            )
            size.values += 1
        }
        switch event.type {
        case YAML_SCALAR_EVENT:
            let scalar = event.data.scalar
            let text = String(decoding: UnsafeBufferPointer(start: scalar.value, count: scalar.length), as: UTF8.self)
            let style: YAMLNode.Style =
                switch scalar.style {
                case YAML_SINGLE_QUOTED_SCALAR_STYLE: .singleQuoted
                case YAML_DOUBLE_QUOTED_SCALAR_STYLE: .doubleQuoted
                case YAML_PLAIN_SCALAR_STYLE: .plain
                default: .block
                }
            begin(.scalar(YAMLInput.reveal(text)), style, anchor: scalar.anchor)
            size.bytes += scalar.length
            end(at: span)
        case YAML_SEQUENCE_START_EVENT:
            let start = event.data.sequence_start
            begin(.list([]), start.style == YAML_FLOW_SEQUENCE_STYLE ? .flow : .block, anchor: start.anchor)
        case YAML_MAPPING_START_EVENT:
            let start = event.data.mapping_start
            begin(.map([]), start.style == YAML_FLOW_MAPPING_STYLE ? .flow : .block, anchor: start.anchor)
        case YAML_SEQUENCE_END_EVENT, YAML_MAPPING_END_EVENT: end(at: span)
        case YAML_ALIAS_EVENT:
            guard let target = name(event.data.alias.anchor).flatMap({ anchors[$0] }) else {
                throw Failure(offset: span.lowerBound, reason: Self.explain("this alias has no anchor before it"))
            }
            size = Size(values: size.values + target.size.values, bytes: size.bytes + target.size.bytes)
            add(YAMLNode(content: target.node.content, span: span, style: .alias), height: target.height)
        default: break
        }
        try checkLimits(at: span.lowerBound)
    }

    private func checkLimits(at offset: Int) throws(Failure) {
        if open.count + (open.last?.height ?? 0) > ReadingLimits.nesting {
            let reason = Refusal(
                "this is nested more than \(ReadingLimits.nesting) deep, and is not read", help: "flatten it")
            throw Failure(offset: offset, reason: reason)
        }
        if size.values > ReadingLimits.yamlValues || size.bytes > ReadingLimits.yamlExpandedBytes {
            let reason = Refusal(
                "with its aliases written out this file is past the limit of \(ReadingLimits.yamlValues) values or "
                    + "\(ReadingLimits.yamlExpandedBytes >> 20) MB, and is not read", help: "use fewer aliases")
            throw Failure(offset: offset, reason: reason, isPastLimit: true)
        }
    }

    private mutating func end(at span: Range<Int>) {
        guard let finished = open.popLast() else { return }
        var (node, children) = (finished.node, finished.children)
        if node.items != nil { node.content = .list(children) }
        if node.entries != nil {
            node.content = .map(
                stride(from: 1, to: children.count, by: 2).map { .init(key: children[$0 - 1], value: children[$0]) })
        }
        // A block's end mark lies after any comments that follow it.
        let end = node.style == .block ? children.popLast()?.span.upperBound ?? span.upperBound : span.upperBound
        node.span = node.span.lowerBound..<max(node.span.lowerBound, end)
        if let anchor = finished.anchor {
            let own = Size(
                values: size.values - finished.sizeBefore.values, bytes: size.bytes - finished.sizeBefore.bytes)
            anchors[anchor] = (node, own, finished.height + 1)
        }
        add(node, height: finished.height + 1)
    }

    private mutating func add(_ node: YAMLNode, height: Int) {
        guard let last = open.indices.last else { return documents.append(node) }
        open[last].children.append(node)
        open[last].height = max(open[last].height, height)
    }

    private static func explain(_ problem: String) -> Refusal {
        let help =
            if problem.holds("mapping values") {
                "put quotes around a value that has \": \" in it, and line each key up under the one above"
            } else if problem.holds("end of stream") || problem.holds("expected ','") {
                "close the quote or bracket that opens here"
            } else if problem.holds("expected ':'") {
                "write it as \"key: value\", with a space after the colon"
            } else {
                "line each key up under the one above, and put quotes around a value that starts with a sign"
            }
        return Refusal("this is not valid YAML: \(problem)", help: help)
    }
}
