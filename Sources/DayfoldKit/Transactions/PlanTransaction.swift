import DayfoldFormat
import DayfoldModel
import DayfoldStore
import DayfoldSupport
import DayfoldSystem

/// A change to a plan that is being built in memory. Every action is a method of this type.
///
/// Nothing reaches the disk until all actions have succeeded and `PlanService.change` commits the transaction.
struct PlanTransaction {
    /// What a file contains after losing its last line, because `sync` treats a file of zero bytes as an accident.
    private static let emptyFileBytes = Array("\n".utf8)

    /// The plan before the transaction.
    let original: PlanSnapshot
    /// The plan with the changes up to the last call of `applyEdits`.
    private(set) var plan: PlanSnapshot
    let store: FileStore
    var random: SeedableRandomGenerator
    /// The description of the change that `history` and `undo` show.
    var label = ""
    var warnings: [PlanWarning] = []
    /// Whether a full place or a locked task stops the change. What the user has already done in another app is kept,
    /// and gets a warning instead.
    var enforcesLimits = true
    /// The numbers of the changes that this transaction undoes.
    var undoes: [Int] = []
    /// Edits to Markdown files that `applyEdits` will make all at once.
    var pendingEdits: [PlanFile: MarkdownEdit] = [:]
    /// The tasks whose ids are not written yet, grouped by what could change those ids. This is built on first use.
    var tasksByIDHazard: [IDHazard: [PlanTask]]?

    /// One change for each file, in the order of writing.
    private(set) var changes: [FileChange] = []
    /// The conflicts whose merged text this transaction writes, by the path of their main file.
    var mergedConflicts: [String: Conflict] = [:]
    private var changeIndexByPath: [String: Int] = [:]
    /// The files whose new bytes include their conflict copies' contents.
    private var pathsWrittenMerged: Set<String> = []
    /// The new bytes that `plan` does not reflect yet, by path.
    private var unappliedContents: [String: [UInt8]?] = [:]
    /// The index of some of those bytes, which `applyEdits` need not parse again.
    private var parsedContents: [String: IndexedFile] = [:]

    init(_ plan: PlanSnapshot, store: FileStore, random: SeedableRandomGenerator) {
        self.random = random
        original = plan
        self.plan = plan
        self.store = store
    }

    /// The current time as timestamps record it, to the minute.
    var timestamp: PlanDateTime { PlanDateTime(plan.now.date, plan.now.time?.roundedDownToMinute) }

    /// Returns a Markdown file to edit. A file that does not exist yet starts with only a title.
    func markdownFile(for file: PlanFile) -> MarkdownFile {
        guard let existing = plan.markdownFile(at: file.path) else {
            return MarkdownFile(new: file, options: plan.parseOptions)
        }
        let isEmpty = existing.text.bytes == Self.emptyFileBytes
        return isEmpty ? plan.parse(TextFile(bytes: []), as: file) : existing
    }

    /// Applies the pending edits, and updates `plan` with everything that has been written so far.
    mutating func applyEdits() throws {
        // Files that gain lines come first, so that a task's new place is written before its old one is cleared.
        func writeOrder(_ entry: (key: PlanFile, value: MarkdownEdit)) -> (Int, String) {
            (entry.value.inserted.isEmpty ? 1 : 0, entry.key.path)
        }
        for (file, edit) in pendingEdits.sorted(by: { writeOrder($0) < writeOrder($1) }) {
            try save(markdownFile(for: file).applying(edit))
        }
        if !unappliedContents.isEmpty { plan.update(with: unappliedContents, parsed: parsedContents) }
        pendingEdits = [:]
        unappliedContents = [:]
        parsedContents = [:]
        tasksByIDHazard = nil
    }

    /// Makes a document the new contents of its file. Without `keepingParsed`, only its bytes and its index stay in
    /// memory, which suits a change to very many files.
    mutating func save(_ document: some PlanDocument, keepingParsed: Bool = true) throws(Diagnostic) {
        let old = original.bytes(of: document.path)
        if document.text.bytes.isEmpty, old?.isEmpty == false {
            return try write(Self.emptyFileBytes, to: document.path, over: old)
        }
        try write(document.text.bytes, to: document.path, over: old)
        parsedContents[document.path] = (document as? MarkdownFile).map {
            IndexedFile($0, keepingParsed: keepingParsed)
        }
    }

    /// Gives a file new bytes, or removes it if they are nil. `old` is what the file had before the transaction.
    ///
    /// If `old` is the merge of several versions, the new bytes include the conflict copies' contents, so this also
    /// removes those copies.
    mutating func write(_ bytes: [UInt8]?, to path: String, over old: [UInt8]?) throws(Diagnostic) {
        guard let conflict = original.conflictsByFile[path], old == original.bytes(of: path) else {
            return try replace(old, with: bytes, at: path)
        }
        // An undo replaces the main file alone, so an edit of its result has nothing of the copies, and they must stay.
        let wasReplacedAlone = changeIndexByPath[path] != nil && !pathsWrittenMerged.contains(path)
        try replace(conflict.onDisk?.text.bytes, with: bytes, at: path)
        guard !wasReplacedAlone else { return }
        pathsWrittenMerged.insert(path)
        for copy in conflict.mergedCopies where copy.isRemovable { try replace(copy.bytes, with: nil, at: copy.path) }
        if conflict.isPending { mergedConflicts[path] = conflict }
        for destination in conflict.pasteDestinations.sorted() where changeIndexByPath[destination] == nil {
            let withTimestamps = original.bytes(of: destination)
            try write(withTimestamps, to: destination, over: withTimestamps)
        }
    }

    /// Changes one file, and leaves its conflict copies alone. `old` is what the disk had before the transaction.
    mutating func replace(_ old: [UInt8]?, with bytes: [UInt8]?, at path: String) throws(Diagnostic) {
        // A file that could not be read must not be mistaken for a missing one, and overwritten.
        let pathAndAncestors = sequence(first: path) { $0.isEmpty ? nil : FilePath.folder(of: $0) }
        for required in pathAndAncestors + [plan.settingsFile.document.path] {
            if let error = plan.readErrors[required] { throw Diagnostic(unreadable: required, error) }
        }
        replace(readFromDisk: old, with: bytes, at: path)
    }

    /// Changes one file whose bytes the caller has read itself, whether or not the plan could read them.
    mutating func replace(readFromDisk old: [UInt8]?, with bytes: [UInt8]?, at path: String) {
        let change = FileChange(path: path, old: old, new: bytes)
        if let index = changeIndexByPath[path] {
            changes[index] = change
        } else {
            changeIndexByPath[path] = changes.count
            changes.append(change)
        }
        unappliedContents[path] = .some(bytes)
        parsedContents[path] = nil
    }

    /// Reads a file from the disk, for bytes that a `PlanSnapshot` does not have.
    func readFromDisk(_ path: String) throws(Diagnostic) -> [UInt8]? {
        do { return try store.read(path, limit: 64 << 20) } catch { throw Diagnostic(unreadable: path, error) }
    }

    /// Applies the pending edits, and throws if any file then has a parse error that the plan did not have before.
    mutating func requireNoNewErrors() throws {
        try applyEdits()
        let known = Set(original.parseErrors.map(\.reason.message))
        guard let error = plan.parseErrors.first(where: { !known.contains($0.reason.message) }) else { return }
        throw PlanError("after this change, in \(error.file): \(error.reason.message)", help: error.reason.remedies)
    }
}
