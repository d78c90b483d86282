/// Lists every format that Dayfold imports or exports. Detection, `--from`, help, completion and the page all use these
/// lists, and show them in this order.
package enum FormatRegistry {
    /// When two importers recognize an input by the same clue, the later one is tried first. So a specific format
    /// belongs below the general format that it resembles.
    package static let importers: [any Importer] = [
        TodoTxtImporter(),
        TaskwarriorImporter(),
        OutlineImporter.obsidian,
        OutlineImporter.logseq,
        OrgImporter(),
        ICalImporter(),
        TaskCSVImporter(),
        HabitCSVImporter(),
        TodoistImporter(),
        TickTickImporter(),
        DayfoldJSONImporter(),
        TimewarriorImporter(),
        LoopImporter(),
        HabitBullImporter(),
        HarshImporter(),
        NonZeroImporter(),
        HealthImporter(),
    ]

    package static let exporters: [any Exporter] = [
        ICalExporter(),
        DayfoldJSONExporter(),
        TaskCSVExporter(),
        HabitCSVExporter(),
        TodoTxtExporter(),
        NonZeroExporter.tasks,
        NonZeroExporter.backup,
    ]
}
