import DayfoldFormat
import DayfoldLanguage
import DayfoldModel
import DayfoldStore
import DayfoldSupport
import DayfoldSystem

/// The contents of a plan folder at one moment. Every view is computed from a snapshot.
public struct PlanSnapshot: Sendable {
    @Indirect var clock: PlanClock
    /// The time on the user's wall clock, to the second.
    public internal(set) var now: PlanDateTime
    /// The context that narrows `taskList`, `backlog`, `search`, `overview`, `agenda` and the next task. It is nil
    /// unless the snapshot comes from `PlanService.applyingContext(to:)`, and it never affects a change.
    public internal(set) var context: TaskContext?
    @Indirect private(set) var layout: PlanLayout
    @Indirect private(set) var settingsFile: SettingsFile
    @Indirect private(set) var habitsFile: HabitsFile
    @Indirect private(set) var countdownsFile: CountdownsFile
    @Indirect private(set) var routinesFile: RoutinesFile
    private(set) var parseOptions: ParseOptions
    /// The plan's Markdown files, which are parsed on demand.
    @Indirect private(set) var indexedFiles: IndexedFileCollection
    /// The paths of the YAML files that do not exist or could not be read. Each of them has an empty document.
    private(set) var missingYAMLPaths: Set<String>
    /// The errors for files and folders that exist but could not be read, by path.
    private(set) var readErrors: [String: SystemError]
    /// The paths of the other files that were found, besides the plan's Markdown files and merged conflict copies.
    private(set) var otherPaths: [String] = []
    /// The files that exist in several versions, by path. The snapshot has the merged text of each.
    private(set) var conflictsByFile: [String: Conflict] = [:]
    /// Warnings about files that look like conflict copies, and are not merged.
    private(set) var possibleCopyWarnings: [Diagnostic] = []
    /// Whether a change was being written, or had been interrupted, when the folder was read.
    let hasUnfinishedChange: Bool
    @Indirect package private(set) var tasks: TaskCollection
    @Indirect package private(set) var events: EventCollection
    @Indirect private(set) var timeLog: TimeLog
    /// The pinned blocks from a week ago on.
    private(set) var recentPinnedBlocks = Lazy<[PinnedBlock]> { [] }
    private(set) var outlookCache = OutlookCache()
    @Indirect private(set) var calendars: ExternalCalendars
    /// Caches the local times of those deadlines that name a zone, for the open tasks.
    /// The value is nil for an unknown zone.
    private var localDeadlines: [PlanDateTime: PlanDateTime?] = [:]

    package var settings: Settings { settingsFile.settings }
    /// The current day, which changes at the time of the `day_starts` setting.
    public private(set) var today: Day

    // MARK: Reading the folder

    /// Reads a plan folder. Unless `trustsFingerprints` is true, every Markdown file is read from the disk.
    /// The snapshot may be used only inside `index.confirming`, or as its result.
    /// `previousCalendars` come from an earlier snapshot, and are not parsed again if they are unchanged.
    init(
        reading store: FileStore, clock: PlanClock, index: PlanIndex, trustsFingerprints: Bool = true,
        previousCalendars: ExternalCalendars? = nil
    ) {
        index.startReading(store)
        self.clock = clock
        now = clock.dateTime(at: clock.instant)
        hasUnfinishedChange = store.journal.hasUnfinishedChange

        var loader = YAMLFileLoader(store: store)
        let settingsFile = SettingsFile(loader.load(.settings))
        let settings = settingsFile.settings
        let habitsFile = HabitsFile(loader.load(.habits), settings: settings)
        layout = loader.layout
        self.settingsFile = settingsFile
        self.habitsFile = habitsFile
        countdownsFile = CountdownsFile(loader.load(.countdowns), settings: settings)
        parseOptions = ParseOptions(settings: settings, habits: habitsFile.habits)
        routinesFile = RoutinesFile(loader.load(.routines), settings: settings, localizer: clock.localizer)
        missingYAMLPaths = loader.missingPaths
        readErrors = loader.errors

        // The collections stay empty until the Markdown files have been read.
        let noFiles = IndexedFileCollection([], habitCount: 0)
        let noTasks = TaskCollection(noFiles.tasks, today: now.date, settings: settings)
        indexedFiles = noFiles
        today = now.date
        tasks = noTasks
        timeLog = TimeLog(noFiles.timeLog, tasks: noTasks)
        calendars = ExternalCalendars(
            reading: store, layout: loader.layout, clock: clock, settings: settings,
            cacheFile: index.cacheFile?.forCalendars, previous: previousCalendars)
        events = EventCollection(noFiles.events, routines: [], today: now.date, settings: settings)

        readMarkdownFiles(from: store, index: index, trustsFingerprints: trustsFingerprints)
        mergeConflictsAndBuildCollections(in: store, yamlConflicts: loader.found)
    }

    private mutating func readMarkdownFiles(from store: FileStore, index: PlanIndex, trustsFingerprints: Bool) {
        let parseInputs =
            [settingsFile.document, habitsFile.document].map(\.text.bytes)
            + [layout.path(of: .backlog), layout.projectsFolder].map { Array($0.utf8) }
        let result = index.read(
            store, layout: layout, settings: settings, options: parseOptions, parseInputs: parseInputs, today: today,
            trustsFingerprints: trustsFingerprints)
        readErrors.merge(result.failures) { first, _ in first }
        otherPaths = result.otherPaths
        setIndexedFiles(result.files)
    }

    private mutating func mergeConflictsAndBuildCollections(in store: FileStore, yamlConflicts: ConflictScan) {
        let journal = RecentJournal(store)
        let inMarkdown = markdownConflicts(in: store, journal: journal)
        possibleCopyWarnings = (yamlConflicts.warnings + inMarkdown.warnings).sorted { $0.file < $1.file }
        applyMerges(of: yamlConflicts.conflicts + inMarkdown.conflicts)
        rebuildCollections()
        guard !inMarkdown.conflicts.isEmpty else { return }
        applyTimestamps(of: PastedTasks(in: self, journal: journal))
        endLoggedTimers()
    }

    /// Removes the timers that one version of a file has stopped and another still runs, as part of the merge.
    private mutating func endLoggedTimers() {
        for id in tasksWithLoggedTimers.map(\.id) {
            guard let line = tasks[id]?.line, conflictsByFile[line.file.path]?.mergedText != nil,
                let markdown = markdownFile(at: line.file.path)
            else { continue }
            var block = TaskBlock(line, in: markdown)
            var edit = MarkdownEdit()
            try? block.update { $0.clearTimer() }
            edit.replaced[line.index] = block
            guard let edited = try? markdown.applying(edit) else { continue }
            conflictsByFile[edited.path]?.mergedText = edited.text
            setIndexedFiles(
                indexedFiles.all.filter { $0.path != edited.path } + [IndexedFile(edited, keepingParsed: true)])
            rebuildCollections()
        }
    }

    /// Records the conflicts, and replaces each Markdown file and its copies with their merged text.
    private mutating func applyMerges(of candidates: [Conflict]) {
        let conflicts = candidates.filter { $0.hasMarkers || !$0.copyPaths.isEmpty || !$0.unmergeableCopies.isEmpty }
        guard !conflicts.isEmpty else { return }
        let copyPaths = Set(conflicts.flatMap { $0.copyPaths + $0.unmergeableCopies.map(\.path) })
        for conflict in conflicts { conflictsByFile[conflict.file] = conflict }
        otherPaths.removeAll(where: copyPaths.contains)
        let mergedFiles = conflicts.compactMap { conflict in
            conflict.mergedText.flatMap { makeIndexedFile(at: conflict.file, text: $0) }
        }
        let unaffected = indexedFiles.all.filter { !copyPaths.contains($0.path) && conflictsByFile[$0.path] == nil }
        setIndexedFiles(unaffected + mergedFiles)
    }

    /// Gives the tasks that were pasted into another file their `moved:` timestamps, as part of the merge.
    private mutating func applyTimestamps(of pasted: PastedTasks) {
        guard !pasted.timestampedTexts.isEmpty else { return }
        for (path, text) in pasted.timestampedTexts {
            if conflictsByFile[path] == nil {
                conflictsByFile[path] = markdownFile(at: path).map(Conflict.init(changing:))
            }
            conflictsByFile[path]?.mergedText = text
        }
        for paste in pasted.pastes {
            conflictsByFile[paste.source]?.recordPaste(of: paste.title, into: paste.destination)
        }
        let updatedFiles = pasted.timestampedTexts.compactMap { makeIndexedFile(at: $0.key, text: $0.value) }
        setIndexedFiles(indexedFiles.all.filter { pasted.timestampedTexts[$0.path] == nil } + updatedFiles)
        rebuildCollections()
    }

    // MARK: Updating in memory

    /// Replaces the contents of some files, by path, as if they had been read from the disk. Nil bytes remove a file.
    /// `parsed` has any of these files that the caller has already parsed.
    mutating func update(with contents: [String: [UInt8]?], parsed: [String: IndexedFile] = [:]) {
        // Comparing ranks first avoids building the path of every file.
        let changedRanks = Set(contents.keys.compactMap { layout.planFile(at: $0, settings: settings)?.sortOrder })
        var files = indexedFiles.all.filter { !changedRanks.contains($0.rank) || contents[$0.path] == nil }
        if yamlDocuments.contains(where: { contents[$0.path] != nil }) { updateYAMLFiles(with: contents) }
        if contents[settingsFile.document.path] != nil || contents[habitsFile.document.path] != nil {
            files = reparse(files)
        }
        for path in contents.keys { conflictsByFile[path] = nil }
        for case (let path, let bytes?) in contents {
            if let file = parsed[path], isParsedWithCurrentSettings(file, at: path) {
                files.append(file)
            } else if let file = makeIndexedFile(at: path, text: TextFile(bytes: bytes)) {
                files.append(file)
            }
        }
        setIndexedFiles(files)
        rebuildCollections()
    }

    /// Parses all of the YAML files again, because the others depend on the settings.
    private mutating func updateYAMLFiles(with contents: [String: [UInt8]?]) {
        func updated(_ document: YAMLDocument) -> YAMLDocument {
            let newText = contents[document.path].map { TextFile(bytes: $0 ?? []) }
            return YAMLDocument(path: document.path, text: newText ?? document.text)
        }
        for path in yamlDocuments.map(\.path) {
            guard let bytes = contents[path] else { continue }
            if bytes == nil { missingYAMLPaths.insert(path) } else { missingYAMLPaths.remove(path) }
        }
        settingsFile = SettingsFile(updated(settingsFile.document))
        habitsFile = HabitsFile(updated(habitsFile.document), settings: settings)
        countdownsFile = CountdownsFile(updated(countdownsFile.document), settings: settings)
        routinesFile = RoutinesFile(updated(routinesFile.document), settings: settings, localizer: clock.localizer)
        parseOptions = ParseOptions(settings: settings, habits: habitsFile.habits)
    }

    /// Parses Markdown files again after a change to the settings or the habits.
    private func reparse(_ files: [IndexedFile]) -> [IndexedFile] {
        let options = parseOptions
        let reparsed = files.parallelMap { IndexedFile($0.parse(with: options)) }
        // A new `day_file` can exclude files. Those that it brings in appear only when the folder is read again.
        return reparsed.filter { layout.planFile(at: $0.path, settings: settings) == $0.file }
    }

    private func isParsedWithCurrentSettings(_ indexed: IndexedFile, at path: String) -> Bool {
        indexed.options === parseOptions && indexed.file == layout.planFile(at: path, settings: settings)
    }

    /// Parses a text as the file at `path`. Returns nil if no Markdown file of the plan can have that path.
    private func makeIndexedFile(at path: String, text: TextFile) -> IndexedFile? {
        layout.planFile(at: path, settings: settings).map {
            IndexedFile(MarkdownFile(file: $0, text: text, options: parseOptions), keepingParsed: true)
        }
    }

    private mutating func setIndexedFiles(_ files: [IndexedFile]) {
        indexedFiles = IndexedFileCollection(files, habitCount: habitsFile.habits.count)
    }

    /// Derives the tasks and the events from the current files and time.
    private mutating func rebuildCollections() {
        let day = now.planDay(dayStarts: settings.dayStarts)
        today = day
        let routines = routinesFile.routines
        tasks = TaskCollection(
            indexedFiles.tasks, routines: routines, today: day, settings: settings, pathKey: \.nfcNormalized)
        events = EventCollection(
            indexedFiles.events, routines: routines, today: day, settings: settings, pathKey: \.nfcNormalized)
        timeLog = TimeLog(indexedFiles.timeLog, tasks: tasks)
        recentPinnedBlocks = Lazy { [timeLog, indexedFiles, habits = habitsFile.habits] in
            let days = day - TaskCollection.maxLeftoverDays...Day.all.upperBound
            return timeLog.pinnedBlocks(in: days, files: indexedFiles, habits: habits)
        }
        outlookCache = OutlookCache()
        calendars.attach(to: &events)
        for task in tasks.openTasksWithDeadlines {
            guard let due = task.mergedLine.fields.due, due.zone != nil, localDeadlines[due] == nil else { continue }
            localDeadlines[due] = .some(clock.localized(due))
        }
    }

    // MARK: Time

    /// Returns a task's deadline on the user's wall clock. A deadline in an unknown zone is treated as local time, and
    /// `check` reports it.
    public func deadline(of task: PlanTask) -> PlanDateTime? {
        task.mergedLine.fields.due.map { localDeadline($0) ?? PlanDateTime($0.date, $0.time) }
    }

    package var timetable: Timetable {
        Timetable(
            tasks, events: events, now: now, deadline: { deadline(of: $0) }, spent: { timeSpent(on: $0) ?? .zero },
            pinnedBlocks: recentPinnedBlocks)
    }

    /// The context for parsing the days and times that the user types.
    package var phraseContext: PhraseContext {
        var context = PhraseContext(now: now, settings: settings, localeOrder: clock.dateOrder)
        context.localize = { [clock] in clock.localized($0) }
        return context
    }

    /// Converts a deadline to the user's wall clock. Returns nil if its zone is unknown.
    func localDeadline(_ deadline: PlanDateTime) -> PlanDateTime? {
        guard deadline.zone != nil else { return deadline }
        return localDeadlines[deadline] ?? clock.localized(deadline)
    }
}
