import DayfoldInterop
import DayfoldModel
import DayfoldSystem

@testable import DayfoldKit

enum ImportProperties {
    /// The plan to import into. It is small, which keeps a run fast, and it has habits that Apple Health can fill.
    private static let service = Result { try ExamplePlan.service(in: FuzzTarget.seedFolder + "/importing-plan") }

    /// Imports the input as a file. With several names, it splits the input into one file for each name.
    static func check(_ input: [UInt8], named names: String...) throws -> Bool {
        let service = try service.get()
        let source = ImportSource(uploads: zip(names, names.count == 1 ? [input] : input.parts).map { ($0, $1) })
        guard let prepared = try? service.prepareImport(from: source) else { return false }
        let first: ChangeResult<ImportReport>
        do { first = try service.dryRun.applyImport(prepared) } catch {
            throw PropertyViolation(description: "a parsed import can be applied, but: \(error)")
        }
        var second = PlanTransaction(first.plan, store: service.store, random: SeedableRandomGenerator(seed: 2))
        var comparison = ImportComparison(baseline: ImportBaseline(), source: "", isUpdate: false)
        let report = try second.applyImport(prepared, comparison: &comparison) { _ in }
        try second.applyEdits()
        let again = ChangeResult(of: second, value: report)
        try require(!again.didChange, "importing again changes nothing, but: \(again.diff)")
        // The result must be exportable too. Trying one format for each input keeps a run fast.
        let format = ExportFormat.allCases[input.count % ExportFormat.allCases.count]
        let export = first.plan.export(as: format).text
        try require(export.utf8.last ?? 0x0A == 0x0A, "an export ends with a newline")
        return true
    }

    static func checkArchive(_ input: [UInt8]) throws -> Bool {
        guard let files = try? ZipArchive(SourceFile(name: "a.zip", bytes: input)).files() else { return false }
        for file in files {
            try require(
                !file.name.hasPrefix("/") && !"/\(file.name)/".containsSubstring("/../"),
                "no name leads out of an archive")
            guard let bytes = try? file.bytes(limit: 1 << 20) else { continue }
            try require(bytes.count == file.size, "a file has as many bytes as it declares")
        }
        return true
    }
}
