import CYAML
import DayfoldModel

/// Builds a tree of nodes from libyaml's events, and enforces the limits on depth and size that libyaml lacks.
struct YAMLParser {
    /// A syntax error or an exceeded limit.
    struct Failure: Error {
        let offset: Int
        let reason: PlanError
        /// Whether the file is too large, in which case the caller must not try another way to parse it.
        var exceedsSizeLimit = false
        /// Whether an alias names no anchor, which may only be because the anchor is in another part of the file.
        var isUnknownAlias = false

        var span: Range<Int> { offset..<offset + 1 }
    }

    /// The amount of a file that has been parsed, with every alias counted as if it were expanded.
    struct Size {
        var values = 0
        var bytes = 0
    }

    /// A node whose end has not been reached yet.
    private struct OpenNode {
        var node: YAMLNode
        var children: [YAMLNode] = []
        /// The number of levels below the node so far.
        var height = 0
        let anchor: String?
        let sizeBefore: Size
    }

    private var stack: [OpenNode] = []
    private var anchors: [String: (node: YAMLNode, size: Size, height: Int)] = [:]
    private var documents: [YAMLNode] = []
    private var size: Size

    /// Returns one node for each document in the input. On success, their size is added to `size`.
    static func parse(_ input: YAMLInput, size: inout Size) throws(Failure) -> [YAMLNode] {
        var builder = YAMLParser(size: size)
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
        while true {
            var event = yaml_event_t()
            guard yaml_parser_parse(parser, &event) != 0 else { return Self.failure(of: parser.pointee, in: input) }
            defer { yaml_event_delete(&event) }
            if event.type == YAML_STREAM_END_EVENT { return nil }
            let offset = input.offset(of: event.start_mark)
            do { try handle(event, span: offset..<max(offset, input.offset(of: event.end_mark))) } catch {
                return error
            }
        }
    }

    private mutating func handle(_ event: yaml_event_t, span: Range<Int>) throws(Failure) {
        switch event.type {
        case YAML_SCALAR_EVENT:
            let scalar = event.data.scalar
            let text = String(decoding: UnsafeBufferPointer(start: scalar.value, count: scalar.length), as: UTF8.self)
            openNode(.scalar(YAMLInput.unmask(text)), style: .init(scalar.style), span: span, anchor: scalar.anchor)
            size.bytes += scalar.length
            closeNode(at: span)
        case YAML_SEQUENCE_START_EVENT:
            let start = event.data.sequence_start
            let isFlow = start.style == YAML_FLOW_SEQUENCE_STYLE
            openNode(.list([]), style: isFlow ? .flow : .block, span: span, anchor: start.anchor)
        case YAML_MAPPING_START_EVENT:
            let start = event.data.mapping_start
            let isFlow = start.style == YAML_FLOW_MAPPING_STYLE
            openNode(.map([]), style: isFlow ? .flow : .block, span: span, anchor: start.anchor)
        case YAML_SEQUENCE_END_EVENT, YAML_MAPPING_END_EVENT: closeNode(at: span)
        case YAML_ALIAS_EVENT:
            guard let name = event.data.alias.anchor, let target = anchors[String(cString: name)] else {
                let reason = PlanError(
                    "this alias has no anchor before it",
                    help: "define it above with &, or put quotes around a value that starts with *")
                throw Failure(offset: span.lowerBound, reason: reason, isUnknownAlias: true)
            }
            size = Size(values: size.values + target.size.values, bytes: size.bytes + target.size.bytes)
            addToParent(YAMLNode(content: target.node.content, span: span, style: .alias), height: target.height)
        default: break
        }
        try checkLimits(at: span.lowerBound)
    }

    private mutating func openNode(
        _ content: YAMLNode.Content, style: YAMLNode.Style, span: Range<Int>, anchor: UnsafeMutablePointer<yaml_char_t>?
    ) {
        let node = YAMLNode(content: content, span: span, style: style)
        stack.append(OpenNode(node: node, anchor: anchor.map { String(cString: $0) }, sizeBefore: size))
        size.values += 1
    }

    private mutating func closeNode(at span: Range<Int>) {
        guard let closed = stack.popLast() else { return }
        let children = closed.children
        var node = closed.node
        if node.items != nil { node.content = .list(children) }
        if node.entries != nil {
            node.content = .map(
                stride(from: 1, to: children.count, by: 2).map { .init(key: children[$0 - 1], value: children[$0]) })
        }
        // The end mark of a block collection lies after any comments that follow it, so its last child gives the end.
        let endSpan = node.style == .block ? children.last?.span ?? span : span
        node.span = node.span.lowerBound..<max(node.span.lowerBound, endSpan.upperBound)
        if let anchor = closed.anchor {
            let before = closed.sizeBefore
            let nodeSize = Size(values: size.values - before.values, bytes: size.bytes - before.bytes)
            anchors[anchor] = (node, nodeSize, closed.height + 1)
        }
        addToParent(node, height: closed.height + 1)
    }

    private mutating func addToParent(_ node: YAMLNode, height: Int) {
        guard let parent = stack.indices.last else { return documents.append(node) }
        stack[parent].children.append(node)
        stack[parent].height = max(stack[parent].height, height)
    }

    private func checkLimits(at offset: Int) throws(Failure) {
        if stack.count + (stack.last?.height ?? 0) > SizeLimits.nesting {
            let reason = PlanError(
                "this is nested more than \(SizeLimits.nesting) deep, and is not read", help: "flatten it")
            throw Failure(offset: offset, reason: reason)
        }
        if size.values > SizeLimits.yamlValues || size.bytes > SizeLimits.yamlExpandedBytes {
            let reason = PlanError(
                "with its aliases written out this file is past the limit of \(SizeLimits.yamlValues) values or "
                    + "\(SizeLimits.yamlExpandedBytes >> 20) MB, and is not read", help: "use fewer aliases")
            throw Failure(offset: offset, reason: reason, exceedsSizeLimit: true)
        }
    }

    private static func failure(of parser: yaml_parser_t, in input: YAMLInput) -> Failure {
        let message = parser.problem.map { String(cString: $0) } ?? "out of memory"
        // The start of an unfinished quote, bracket or key is more useful than the place where libyaml noticed it.
        let isUnfinished = ["end of stream", "expected ','", "expected ':'"].contains(where: message.containsSubstring)
        let mark = isUnfinished && parser.context != nil ? parser.context_mark : parser.problem_mark
        return Failure(offset: input.offset(of: mark), reason: syntaxError(message))
    }

    /// Wraps libyaml's message in an error that says how to fix the mistake.
    private static func syntaxError(_ message: String) -> PlanError {
        let help =
            if message.containsSubstring("mapping values") {
                "put quotes around a value that has \": \" in it, and line each key up under the one above"
            } else if message.containsSubstring("end of stream") || message.containsSubstring("expected ','") {
                "close the quote or bracket that opens here"
            } else if message.containsSubstring("expected ':'") {
                "write it as \"key: value\", with a space after the colon"
            } else {
                "line each key up under the one above, and put quotes around a value that starts with a sign"
            }
        return PlanError("this is not valid YAML: \(message)", help: help)
    }
}

extension YAMLInput {
    fileprivate func offset(of mark: yaml_mark_t) -> Int { fileOffset(line: mark.line, column: mark.column) }
}

extension YAMLNode.Style {
    fileprivate init(_ style: yaml_scalar_style_t) {
        switch style {
        case YAML_SINGLE_QUOTED_SCALAR_STYLE: self = .singleQuoted
        case YAML_DOUBLE_QUOTED_SCALAR_STYLE: self = .doubleQuoted
        case YAML_PLAIN_SCALAR_STYLE: self = .plain
        default: self = .block
        }
    }
}
