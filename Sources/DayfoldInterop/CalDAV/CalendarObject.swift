import DayfoldModel

/// The text of one CalDAV resource, parsed into components. It holds one task or one event, with any overrides of it.
package struct CalendarObject: Sendable {
    /// Why a text is not a resource that Dayfold can take.
    package struct Refusal: Error {
        package let reason: PlanError
        /// Whether the text is valid, but holds neither a task nor an event.
        package var isUnsupportedComponent = false
    }

    /// The most bytes of one object.
    package static let sizeLimit = 1 << 20
    /// Each override is an edit to a file of its own.
    private static let maxComponents = 1000
    /// Dayfold puts this property on what it writes. An app that returns it also returns whatever else it cannot show.
    static let markerName = "X-DAYFOLD-ITEM"

    package let text: String
    package let kind: ObjectValues.Kind
    package let uid: String
    let calendar: ICalComponent
    /// The task or the event itself, as opposed to an override of one of its instances.
    let master: ICalComponent

    package var title: String { master.text("summary")?.asTitle ?? "" }

    /// The tasks or events other than `master`.
    var overrides: [ICalComponent] { calendar.children.filter { $0.name == master.name && $0 !== master } }

    package init(parsing text: String) throws(Refusal) { try self.init(parsing: Array(text.utf8)) }

    /// Control characters become spaces, because neither XML nor the plan can hold them.
    package init(parsing bytes: [UInt8]) throws(Refusal) {
        func refusal(_ message: String) -> Refusal {
            Refusal(reason: PlanError(message, help: "send one task or one event, as RFC 4791 describes"))
        }
        let cleaned = bytes.map { $0 < .space && $0 != .tab && !$0.isLineBreak ? .space : $0 }
        // A fold may fall inside a character, which a text cannot hold.
        guard let text = String(validating: cleaned, as: UTF8.self) ?? Self.refolded(cleaned) else {
            throw refusal("this is not UTF-8")
        }
        var diagnostics: [Diagnostic] = []
        let file = SourceText(name: "the object", bytes: Array(text.utf8.drop { $0 >= 0x80 }))
        let roots = ICalParser.parse(file, keepsExtensions: true, diagnostics: &diagnostics)
        if let problem = diagnostics.first { throw refusal(problem.reason.message) }
        let components = roots.flatMap(\.children).filter { $0.name != "vtimezone" }
        guard roots.count == 1,
            let master = components.first(where: { $0.first("recurrence-id") == nil })
                ?? components.first
        else { throw refusal("this is not one calendar with an entry") }
        if let line = roots[0].firstMalformedLine { throw refusal("line \(line) is not a property") }
        guard let kind = ObjectValues.Kind(rawValue: master.name.uppercased()) else {
            var unsupported = refusal("a \(master.name.uppercased()) is neither a task nor an event")
            unsupported.isUnsupportedComponent = true
            throw unsupported
        }
        guard let uid = master.text("uid") else { throw refusal("this has no UID") }
        let isOneSeries = components.allSatisfy {
            $0 === master || ($0.name == master.name && $0.text("uid") == uid && $0.first("recurrence-id") != nil)
        }
        guard isOneSeries else { throw refusal("this has several entries") }
        guard components.count <= Self.maxComponents else {
            throw refusal("this has more than \(Self.maxComponents) changed instances")
        }
        self.text = text
        self.kind = kind
        self.uid = uid
        self.master = master
        calendar = roots[0]
    }

    private static func refolded(_ bytes: [UInt8]) -> String? {
        var lines: [[UInt8]] = []
        for line in bytes.split(whereSeparator: \.isLineBreak) {
            if !lines.isEmpty, line.first == .space || line.first == .tab {
                lines[lines.count - 1] += line.dropFirst()
            } else {
                lines.append(Array(line))
            }
        }
        let texts = lines.compactMap { String(validating: $0, as: UTF8.self) }
        return texts.count == lines.count ? ICalWriter.text(ofLines: texts) : nil
    }

    /// Returns the object's text with other lines for its master, and other components after it.
    func text(masterLines: [String], followedBy components: [String], zones: [[String]] = []) -> String {
        let ownZones = calendar.children.filter { $0.name == "vtimezone" }
        let missingZones = zones.filter { zone in !ownZones.contains { zone.contains("TZID:\($0.text("tzid") ?? "")") }
        }
        var lines = ["BEGIN:VCALENDAR"] + calendar.properties.map(calendar.line(of:))
        lines += ownZones.flatMap(\.lines) + missingZones.joined()
        lines += ["BEGIN:\(kind.rawValue)"] + masterLines + ["END:\(kind.rawValue)"]
        return ICalWriter.text(ofLines: lines + components + ["END:VCALENDAR"])
    }
}

extension ICalComponent {
    /// The unfolded lines of the whole component.
    var lines: [String] {
        ["BEGIN:\(name.uppercased())"] + properties.map(line(of:)) + children.flatMap(\.lines)
            + ["END:\(name.uppercased())"]
    }

    /// The first alarm that rings at a time. Apple's apps also write alarms that stand for a default, or for none.
    var timeAlarm: ICalComponent? {
        children.first { $0.name == "valarm" && $0.has("trigger") && !$0.has("x-apple-proximity") && !$0.isSilentAlarm }
    }

    /// Apple writes an alarm without an action, or a default one, where the user has set none.
    var isSilentAlarm: Bool {
        name == "valarm"
            && (has("x-apple-default-alarm")
                || properties.contains { $0.name == "action" && content(of: $0).text.folded == "none" })
    }

    var placeAlarm: ICalComponent? { children.first { $0.name == "valarm" && $0.first("x-apple-proximity") != nil } }

    /// The property that names the task's parent, which is what a relation without a type does.
    var parentProperty: Property? {
        all("related-to").first { content(of: $0)["reltype"]?.folded ?? "parent" == "parent" }
    }

    fileprivate var firstMalformedLine: Int? {
        let malformed = properties.first { $0.name.isEmpty || !rawBytes(of: $0).contains(UInt8(ascii: ":")) }
        return malformed?.line ?? children.lazy.compactMap(\.firstMalformedLine).first
    }
}
