import DayfoldModel

/// What Loop has recorded for one habit on one day.
struct LoopCheckmark {
    private static let yesManual = 2
    private static let skip = 3
    private static let codes = ["yesmanual": yesManual, "yesauto": 1, "no": 0, "skip": skip, "unknown": -1]

    let day: Day
    /// The value is one of the `codes`, or an amount in thousandths.
    let value: Int
    let note: String

    var isAmount: Bool { value > Self.skip }

    /// Returns nil for a day that was not ticked by hand and has no note.
    func entryValue(isNumerical: Bool) -> HabitEntry.Value? {
        if value == Self.skip { return .skip }
        if isNumerical, isAmount { return .increment(Amount(thousandths: value)) }
        if !isNumerical, value == Self.yesManual || isAmount { return .checked }
        return note.isEmpty ? nil : .increment(.zero)
    }

    /// Parses Checkmarks.csv. Older versions write no header, and a note with commas may lack its quotes.
    static func parseAll(in log: SourceText, into result: inout ParsedImport, in context: ImportContext) throws
        -> [LoopCheckmark]
    {
        let lastLine = log.bytes.suffix(2000).split(whereSeparator: \.isLineBreak).last ?? []
        let separator = lastLine.first { $0.isOne(of: ",;\t") } ?? UInt8(ascii: ",")
        let parser = CSVParser(Array(log.text.utf8), file: log.name, separator: separator)
        let allRows = try parser.allRows().filter { !$0.isCodeFence }
        let headerIndex = allRows.prefix(CSVTable.headerSearchDepth).firstIndex {
            Set($0.cells.map(\.lookupKey)).isSuperset(of: ["date", "value"])
        }
        let headings = headerIndex.map { allRows[$0].cells.map(\.lookupKey) } ?? []
        let dateColumn = headings.firstIndex(of: "date") ?? 0
        let valueColumn = headings.firstIndex(of: "value") ?? 1
        let rows = allRows.dropFirst(headerIndex.map { $0 + 1 } ?? 0).filter { $0[dateColumn]?.lookupKey != "date" }
        let dates = ImportDateParser(context, samples: rows.compactMap { $0[dateColumn] })
        var marks: [LoopCheckmark] = []
        for row in rows {
            let date = row[dateColumn] ?? ""
            if let ambiguity = dates.ambiguity(of: date) { throw row.location.diagnostic(ambiguity) }
            try result.readRecord("row", at: row.location) { _ in
                let notes = row.cells.indices.filter { $0 != dateColumn && $0 != valueColumn }.compactMap { row[$0] }
                let value = try parseValue(row[valueColumn] ?? "")
                marks.append(
                    LoopCheckmark(day: try dates.parse(date).date, value: value, note: notes.joined(separator: ", ")))
            }
        }
        return marks
    }

    private static func parseValue(_ text: String) throws(PlanError) -> Int {
        guard let number = codes[text.lookupKey] ?? Double(text.folded).flatMap({ Int(exactly: $0) }),
            number < 999_999_999_000
        else { throw PlanError("\(text.quoted) is not a value of Loop", help: "export it again") }
        return number
    }
}

extension LoopCheckmark {
    /// Parses a row of the database's table of repetitions. Its timestamp is the day's midnight in UTC, in milliseconds.
    init(repetition row: TableRow) throws(PlanError) {
        row.ignore("id")
        let timestamp = row.cell("timestamp") ?? ""
        guard let milliseconds = Int(timestamp), case let day = Day(daysSinceEpoch: milliseconds / 1000 / Seconds.day),
            Day.all.contains(day)
        else { throw PlanError("\(timestamp.quoted) is not a timestamp of Loop", help: "make the backup again") }
        let value = try row.cell("value").map(Self.parseValue) ?? Self.yesManual
        self.init(day: day, value: value, note: row.cell("notes") ?? "")
    }
}
