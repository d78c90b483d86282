/// Imports HabitBull's CSV export, which is a table of habits with headings of its own.
struct HabitBullImporter: TextImporter {
    let name = "habitbull"
    let title = "HabitBull"
    let fileExtensions = ["csv"]

    func recognizes(_ file: SourceText, by clue: ImportClue) -> Bool {
        clue == .firstLines && file.startMentions(["habitname", "calendardate"])
    }

    func parse(_ file: SourceText, into result: inout ParsedImport, in context: ImportContext) throws -> String? {
        guard let table = try HabitTable(file, isKnownToHoldHabits: true, in: context) else { return nil }
        try table.parse(into: &result)
        return title
    }
}
