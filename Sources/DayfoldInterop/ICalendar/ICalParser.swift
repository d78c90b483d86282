import DayfoldModel

/// Parses an iCalendar file into components.
///
/// libical is not used, because it keeps no line numbers and silently skips what it cannot parse.
struct ICalParser {
    /// A component whose `END` has not been reached.
    private struct OpenComponent {
        let name: String
        let line: Int
        var properties: [ICalComponent.Property] = []
        var children: [ICalComponent] = []
    }

    /// The most components that may enclose one whose place in the tree is not fixed.
    private static let maxDepth = 4

    private let file: SourceText
    private let unread: UnreadData?
    private var stack: [OpenComponent] = []
    private var calendars: [ICalComponent] = []
    private var diagnostics: [Diagnostic] = []

    /// Returns the top-level components. A component that is never closed is reported, and is kept as far as it goes.
    /// Other programs' `X-` properties are skipped, unless `keepsExtensions` is true. With `tracksUsage`, the
    /// properties that are never read are reported to the file's `unread`.
    static func parse(
        _ file: SourceText, keepsExtensions: Bool = false, tracksUsage: Bool = false, diagnostics: inout [Diagnostic]
    ) -> [ICalComponent] {
        do { try file.checkLineCount(limit: ImportLimits.calendarLines) } catch {
            diagnostics.append(error)
            return []
        }
        var parser = ICalParser(file: file, unread: tracksUsage ? file.unread : nil)
        parser.parseLines(keepsExtensions: keepsExtensions)
        diagnostics += parser.diagnostics
        if !parser.calendars.contains(where: { $0.name == "vcalendar" }) {
            diagnostics.append(
                ImportLocation(file.name).diagnostic(
                    "this is not iCalendar: it has no BEGIN:VCALENDAR",
                    help: "export the calendar again, as an .ics file"))
        }
        return parser.calendars
    }

    private func location(line: Int) -> ImportLocation { ImportLocation(file.name, line: line) }

    private mutating func parseLines(keepsExtensions: Bool) {
        let bytes = file.bytes
        bytes.withUnsafeBufferPointer { bytes in
            var scanner = ICalLineScanner(bytes)
            while let property = scanner.next(keepsExtensions: keepsExtensions) {
                add(property)
                guard diagnostics.count > ImportLimits.brokenComponents else { continue }
                diagnostics.append(
                    location(line: property.line).limitExceeded(ImportLimits.brokenComponents, "broken blocks"))
                break
            }
        }
        while !stack.isEmpty { closeComponent(isMissingEnd: true) }
    }

    private mutating func add(_ property: ICalComponent.Property) {
        guard property.name == "begin" || property.name == "end" else {
            if !stack.isEmpty { stack[stack.count - 1].properties.append(property) }
            return
        }
        let name = ICalContent(file.bytes[property.range]).rawText.trimmed.folded
        if property.name == "begin" {
            while stack.count > Self.maxDepth(of: name) { closeComponent(isMissingEnd: true) }
            stack.append(OpenComponent(name: name, line: property.line))
        } else if let depth = stack.lastIndex(where: { $0.name == name }) {
            while stack.count > depth { closeComponent(isMissingEnd: stack.count > depth + 1) }
        } else {
            diagnostics.append(
                location(line: property.line).diagnostic("this END has no BEGIN", help: "export the file again"))
        }
    }

    private static func maxDepth(of name: String) -> Int {
        switch name {
        case "vcalendar": 0
        case "vevent", "vtodo", "vtimezone": 1
        default: maxDepth
        }
    }

    private mutating func closeComponent(isMissingEnd: Bool) {
        let open = stack.removeLast()
        let location = location(line: open.line)
        if isMissingEnd {
            diagnostics.append(
                location.diagnostic(
                    "this BEGIN:\(open.name.uppercased()) has no END",
                    help: "the file may be cut short; export it again"))
        }
        let component = ICalComponent(
            name: open.name, location: location, properties: open.properties, children: open.children,
            bytes: file.bytes,
            reportingTo: unread)
        if stack.isEmpty { calendars.append(component) } else { stack[stack.count - 1].children.append(component) }
    }
}

/// Finds the content lines of a file, each together with its folded continuation lines.
private struct ICalLineScanner {
    private static let outlookProperties = [
        "x-microsoft-cdo-alldayevent", "x-microsoft-cdo-busystatus", "x-microsoft-rrule",
    ].map { Array($0.utf8) }

    private let bytes: UnsafeBufferPointer<UInt8>
    private var index = 0
    private var line = 1

    init(_ bytes: UnsafeBufferPointer<UInt8>) {
        self.bytes = bytes
        skip { $0 <= .space }
    }

    mutating func next(keepsExtensions: Bool) -> ICalComponent.Property? {
        while index < bytes.count {
            let start = index
            let firstLine = line
            while index < bytes.count, bytes[index].isLetter || bytes[index] == UInt8(ascii: "-") { index += 1 }
            let name = start..<index
            let end = skipToNextProperty()
            // Most lines of a large calendar are other programs' `X-` properties. Only `X-DAYFOLD` and `X-WR` matter,
            // and a few of Microsoft's.
            let isForeign =
                name.count > 3 && bytes[start + 1] == UInt8(ascii: "-") && !bytes[start + 2].isOne(of: "DdWw")
            guard keepsExtensions || !isForeign || isMeaningfulToOutlook(name) else { continue }
            return ICalComponent.Property(name: lowercasedText(name), line: firstLine, range: name.upperBound..<end)
        }
        return nil
    }

    private func isMeaningfulToOutlook(_ name: Range<Int>) -> Bool {
        Self.outlookProperties.contains {
            $0.count == name.count && $0.elementsEqual(bytes[name].lazy.map(\.lowercased))
        }
    }

    /// Returns where the current property ends, before its last line break.
    private mutating func skipToNextProperty() -> Int {
        var end: Int
        repeat {
            end = bytes[index...].firstIndex { $0 <= 0x0D && $0.isLineBreak } ?? bytes.count
            index = end
            skip { $0.isLineBreak }
        } while index < bytes.count && (bytes[index] == .space || bytes[index] == .tab)
        return end
    }

    private mutating func skip(while isSkipped: (UInt8) -> Bool) {
        while index < bytes.count, isSkipped(bytes[index]) {
            if bytes[index].endsLine(after: index == 0 ? 0 : bytes[index - 1]) { line += 1 }
            index += 1
        }
    }

    private func lowercasedText(_ range: Range<Int>) -> String {
        String(unsafeUninitializedCapacity: range.count) { buffer in
            for offset in 0..<range.count { buffer[offset] = bytes[range.lowerBound + offset].lowercased }
            return range.count
        }
    }
}
