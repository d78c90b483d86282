import PlanModel
import PlanStore
import PlanText
import Platform
import UnicodeText

/// A plan folder as it was at one moment. Every view is computed from it.
package struct Plan: Sendable {
    let clock: PlanClock
    /// On the wall clock, to the second.
    package internal(set) var now: Moment
    let layout: Layout
    private(set) var settingsFile: SettingsFile
    private(set) var habitsFile: HabitsFile
    private(set) var countdownsFile: CountdownsFile
    private(set) var routinesFile: RoutinesFile
    private(set) var dialect: Dialect
    /// In the order of `PlanFile.precedes`.
    private(set) var pages: [Page] = []
    private var pageIndices: [String: Int] = [:]
    /// The YAML files that are not there.
    private var absent: Set<String> = []
    /// Files and folders that are there but could not be read.
    private(set) var unreadable: [String: SystemError] = [:]
    /// Files that were found and are not part of the plan.
    private(set) var others: [String] = []
    /// Pages and documents have the merged text of these.
    private(set) var conflictsByFile: [String: Conflict] = [:]
    let isMidChange: Bool
    package private(set) var book: TaskBook
    package private(set) var events: EventBook
    let calendars: Calendars
    /// Deadlines that name a zone, on the user's wall clock. Nil for a zone that is not known.
    private var zonedDeadlines: [Moment: Moment?] = [:]

    package var settings: Settings { settingsFile.settings }
    package var today: Day { book.today }

    init(reading store: Store, clock: PlanClock) {
        self.clock = clock
        now = clock.moment(at: clock.instant)
        isMidChange = store.journal.isMidChange
        var (unreadable, absent) = ([String: SystemError](), Set<String>())
        var (top, conflicts) = ([FolderEntry](), [Conflict]())
        do { top = try store.list("") } catch { unreadable[""] = error }
        let layout = Layout(top: top)
        func document(_ fixed: Layout.Fixed) -> YAMLDocument {
            let path = layout.path(of: fixed)
            var bytes: [UInt8]?
            do throws(SystemError) { bytes = try store.read(path, limit: ReadingLimits.yamlBytes) } catch {
                unreadable[path] = error
            }
            let written = bytes.map { YAMLDocument(path: path, text: TextFile(bytes: $0)) }
            let names = unreadable[path] == nil ? top.filter { !$0.isFolder }.map(\.name) : []
            if let conflict = Conflict(of: fixed, written: written, path: path, among: names, store: store) {
                conflicts.append(conflict)
                if let text = conflict.merged { return YAMLDocument(path: path, text: text) }
            }
            if bytes == nil { absent.insert(path) }
            return written ?? YAMLDocument(path: path, text: TextFile(bytes: []))
        }
        self.layout = layout
        settingsFile = SettingsFile(document(.settings))
        let settings = settingsFile.settings
        habitsFile = HabitsFile(document(.habits), settings: settings)
        countdownsFile = CountdownsFile(document(.countdowns), settings: settings)
        dialect = Dialect(settings: settings, habits: habitsFile.habits)
        routinesFile = RoutinesFile(document(.routines), settings: settings, localizer: clock.localizer)
        book = TaskBook([], today: now.date, settings: settings)
        calendars = Calendars(reading: store, layout: layout, clock: clock, settings: settings)
        events = EventBook([], routines: [], today: now.date, settings: settings)

        let scan = layout.scan(store, settings: settings)
        (self.absent, self.unreadable) = (absent, unreadable.merging(scan.failures) { first, _ in first })
        let results = scan.files.parallelMap { [dialect] path in
            Result { () throws(SystemError) -> Page? in
                guard let file = layout.file(at: path, settings: settings),
                    let bytes = try store.read(path, limit: ReadingLimits.markdownBytes)
                else { return nil }
                return Page(file: file, text: TextFile(bytes: bytes), dialect: dialect)
            }
        }
        for (path, result) in zip(scan.files, results) {
            switch result {
            case .success(let page?): pages.append(page)
            case .success(nil): others.append(path)
            case .failure(let error): self.unreadable[path] = error
            }
        }
        show(conflicts + pageConflicts(in: store))
        settle()
    }

    private mutating func show(_ conflicts: [Conflict]) {
        for conflict in conflicts where conflict.hasMarkers || !conflict.copies.isEmpty || !conflict.refused.isEmpty {
            conflictsByFile[conflict.file] = conflict
            let copies = Set(conflict.copies + conflict.refused.map(\.path))
            others.removeAll(where: copies.contains)
            pages.removeAll { copies.contains($0.path) || $0.path == conflict.file }
            guard let text = conflict.merged, let file = layout.file(at: conflict.file, settings: settings) else {
                continue
            }
            pages.append(Page(file: file, text: text, dialect: dialect))
        }
    }

    func page(at path: String) -> Page? { pageIndices[path].map { pages[$0] } }

    var documents: [YAMLDocument] {
        [settingsFile.document, habitsFile.document, countdownsFile.document, routinesFile.document]
    }

    /// A file's bytes as they were read, merged with any conflict copies. Nil if it is not there, or is neither a page nor one of the YAML files.
    func bytes(of path: String) -> [UInt8]? {
        absent.contains(path) ? nil : (page(at: path)?.text ?? documents.first { $0.path == path }?.text)?.bytes
    }

    /// The file that a day's new lines go to: its existing one, wherever that is.
    func file(of day: Day) -> PlanFile {
        let path = layout.respelt(settings.dayFile.path(of: day))
        return (page(at: path) ?? pages.first { $0.file.day == day })?.file ?? PlanFile(path: path, kind: .day(day))
    }

    /// The file of a project, or without one, of the Backlog.
    func file(ofProject name: String?) -> PlanFile {
        guard let name else { return PlanFile(path: layout.path(of: .backlog), kind: .backlog) }
        let projects = pages.reversed().prefix { $0.file.project != nil }.map(\.file)
        return projects.first { $0.project == name } ?? projects.first { $0.project?.folded == name.folded }
            ?? PlanFile(path: "\(layout.projects)/\(name).md", kind: .project(name))
    }

    /// A task's deadline on the user's wall clock. In an unknown zone it is taken as local, and `check` reports it.
    package func deadline(of task: PlanTask) -> Moment? {
        task.settled.fields.due.map { zonedDeadlines[$0]?.flatMap(\.self) ?? Moment($0.date, $0.time) }
    }

    package var timetable: Timetable {
        Timetable(book, events: events, now: now, deadline: { deadline(of: $0) }, spent: { spent(on: $0) ?? .zero })
    }

    /// What typed days and times are read against.
    package var phrasing: PhraseContext { PhraseContext(now: now, settings: settings, localeOrder: clock.dateOrder) }

    func knowsZone(of deadline: Moment) -> Bool { zonedDeadlines[deadline] != .some(nil) }

    /// Takes in new bytes for some files, as if they had been read. Nil bytes remove a file.
    mutating func take(_ files: [String: [UInt8]?]) {
        func updated(_ document: YAMLDocument) -> YAMLDocument {
            YAMLDocument(
                path: document.path, text: files[document.path].map { TextFile(bytes: $0 ?? []) } ?? document.text)
        }
        if documents.contains(where: { files[$0.path] != nil }) {
            for document in documents {
                if files[document.path] == .some(nil) {
                    absent.insert(document.path)
                } else if files[document.path] != nil {
                    absent.remove(document.path)
                }
            }
            settingsFile = SettingsFile(updated(settingsFile.document))
            habitsFile = HabitsFile(updated(habitsFile.document), settings: settings)
            countdownsFile = CountdownsFile(updated(countdownsFile.document), settings: settings)
            routinesFile = RoutinesFile(updated(routinesFile.document), settings: settings, localizer: clock.localizer)
            dialect = Dialect(settings: settings, habits: habitsFile.habits)
            if files[settingsFile.document.path] != nil || files[habitsFile.document.path] != nil {
                pages = pages.parallelMap { [dialect] in Page(file: $0.file, text: $0.text, dialect: dialect) }
            }
        }
        pages.removeAll { files[$0.path] != nil }
        for path in files.keys { conflictsByFile[path] = nil }
        for case (let path, let bytes?) in files {
            guard let file = layout.file(at: path, settings: settings) else { continue }
            pages.append(Page(file: file, text: TextFile(bytes: bytes), dialect: dialect))
        }
        settle()
    }

    private mutating func settle() {
        // Pages are large values, so their places are sorted instead.
        let files = pages.map(\.file)
        pages = files.indices.sorted { PlanFile.precedes(files[$0], files[$1]) }.map { pages[$0] }
        pageIndices = Dictionary(pages.indices.map { (pages[$0].path, $0) }) { first, _ in first }
        let (today, routines) = (now.day(startingAt: settings.dayStarts), routinesFile.routines)
        book = TaskBook(
            pages.flatMap(\.tasks), routines: routines, today: today, settings: settings, pathKey: \.composed)
        events = EventBook(
            pages.flatMap(\.events), routines: routines, today: today, settings: settings, pathKey: \.composed)
        calendars.attach(to: &events)
        for task in book.tasks {
            guard let due = task.settled.fields.due, due.zone != nil, zonedDeadlines[due] == nil else { continue }
            zonedDeadlines[due] = .some(clock.local(due))
        }
    }
}
