import PlanModel

/// countdowns.yaml.
package struct CountdownsFile: Sendable {
    package private(set) var document: YAMLDocument
    /// Every entry that has a title, with its place in the list. One whose date cannot be read has no countdown.
    package private(set) var entries: [(item: Int, title: String, countdown: Countdown?)] = []

    package var countdowns: [Countdown] { entries.compactMap(\.countdown) }

    package init(_ document: YAMLDocument, settings: Settings) {
        self.document = document
        var reader = YAMLReader(document)
        for (index, item) in reader.items(of: document.root, example: "- title: Lisbon").enumerated()
        where !item.isEmpty {
            guard let keys = reader.keys(of: item, known: ["title", "date", "icon", "color", "repeat"]),
                let title = reader.title(keys["title"], of: item, key: "title")
            else { continue }
            let reported = reader.findings.count
            let date = reader.read(keys["date"]) { text in
                try Cursor.whole(text, as: "a date", example: "2027-04-02 or 2 Apr 2027") { cursor throws(Refusal) in
                    try cursor.takeSpacedMoment(order: settings.dateOrder)
                }.date
            }
            if date == nil, reader.findings.count == reported {
                reader.report(item, Refusal("\(title.quoted) has no date", help: "add one, like \"date: 2027-04-02\""))
            }
            var countdown = date.map { Countdown(title: title, date: $0) }
            if let icon = reader.read(keys["icon"], Icon.emoji) ?? nil { countdown?.icon = icon }
            if let color = reader.read(keys["color"], Color.read) { countdown?.color = color }
            if let isYearly = reader.read(keys["repeat"], Countdown.readYearly) { countdown?.isYearly = isYearly }
            entries.append((index, title, countdown))
        }
        self.document.findings += reader.findings
    }
}
