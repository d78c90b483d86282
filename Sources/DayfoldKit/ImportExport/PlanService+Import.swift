import DayfoldFormat
import DayfoldInterop
import DayfoldModel
import DayfoldStore
import DayfoldSupport
import DayfoldSystem

/// Another program's data, parsed and ready for ``PlanService/applyImport(_:updating:progress:)``.
public struct PreparedImport: Sendable {
    let name: String
    let parsed: ParsedImport
}

extension PlanService {
    /// Parses another program's data. This may be slow, so it is a step of its own that does not lock the plan.
    ///
    /// Without a `format`, the format is detected. `progress` receives the fraction, from 0 to 1, of the data that
    /// has been read.
    public func prepareImport(
        from source: ImportSource, format: ImportFormat? = nil, progress: @escaping (Double) -> Void = { _ in }
    ) throws -> PreparedImport {
        guard source.path != folder else {
            throw PlanError("\(source.name.quoted) is the plan itself", help: "name another program's file or folder")
        }
        let settings = try read().settings
        var parsed = try ImportDetector.parse(
            source.files, named: source.name, with: format?.importer, in: clock.importContext(settings: settings),
            toUTF8: \.asUTF8, originalName: PlanLayout.ConflictTag.removing(from:), progress: progress)
        for (location, document) in parsed.dayfoldExports {
            try parsed.parseDefinitions(in: document, file: location.file, settings: settings, clock: clock)
        }
        return PreparedImport(name: source.name, parsed: parsed)
    }

    /// Adds whatever the plan does not have yet, as one change, so a second import of the same data adds nothing.
    /// The plan's limits do not stop an import. A place that ends up too full gets a diagnostic.
    ///
    /// With `updating`, a task or an event also takes each value that has changed in the other program since it was
    /// last imported on this device, unless that value has changed in the plan too. `progress` receives the fraction of
    /// the work that is done.
    @discardableResult
    public func applyImport(_ prepared: PreparedImport, updating: Bool = false, progress: (Double) -> Void = { _ in })
        throws -> ChangeResult<ImportReport>
    {
        let source = prepared.parsed.formats.joined() + FilePath.name(of: prepared.name)
        let baseline = readImportBaseline()
        var comparison = ImportComparison(baseline: baseline, source: source, isUpdate: updating)
        var result = try change { [start = comparison] transaction in
            // A change starts again if a file is edited meanwhile.
            comparison = start
            return try transaction.applyImport(prepared, comparison: &comparison, progress: progress)
        }
        guard !isDryRun else { return result }
        do { try save(comparison.finalBaseline(for: result.plan), replacing: baseline, after: result.undoNumber) } catch
        {
            result.warnings.append(
                PlanWarning("cannot write \(error.path), which a later update needs: \(error.reason)"))
        }
        return result
    }
}
