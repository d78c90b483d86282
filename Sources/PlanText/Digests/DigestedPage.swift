import PlanModel
import Synchronization

/// Some pages' tables, with what has been parsed of them since.
package final class Volume: Sendable {
    fileprivate struct Parsed {
        var pages: [Int: Page] = [:]
        var tasks: [Int: TaskLine] = [:]
    }

    package let tables: PageTables
    fileprivate let dialect: Dialect
    fileprivate let parsed = Mutex(Parsed())

    package init(_ tables: PageTables, dialect: Dialect) { (self.tables, self.dialect) = (tables, dialect) }

    package func withPath<Result>(inRow row: Int, _ body: (UnsafeBufferPointer<UInt8>) -> Result) -> Result {
        tables.names.withUnsafeBufferPointer { body(UnsafeBufferPointer(rebasing: $0[tables.rows[row].path.range])) }
    }

    package subscript(row: Int) -> DigestedPage { DigestedPage(volume: self, index: row) }
}

/// A page that has been parsed once, and is kept as its bytes and what `LineDigest` and `HabitMark` say of it. A task
/// of it, or all of it, is parsed again when it is asked for.
package struct DigestedPage: Sendable {
    let volume: Volume
    private let index: Int

    fileprivate init(volume: Volume, index: Int) { (self.volume, self.index) = (volume, index) }

    /// With `keepsWhole`, it need not be parsed again.
    package init(_ page: Page, keepsWhole: Bool = false) {
        var tables = PageTables()
        tables.add(page)
        self.init(volume: Volume(tables, dialect: page.dialect), index: 0)
        if keepsWhole { volume.parsed.withLock { $0.pages[0] = page } }
    }

    var row: PageTables.Row { volume.tables.rows[index] }

    private func name(_ extent: Extent) -> String { String(decoding: volume.tables.names[extent.range], as: UTF8.self) }

    package var path: String { name(row.path) }
    package var rank: Int { row.rank }
    package var file: PlanFile { PlanFile(path: path, kind: PlanFile.Kind(rank: rank, project: name(row.project))) }
    package var bytes: ArraySlice<UInt8> { volume.tables.bytes[row.bytes.range] }
    package var findingCount: Int { Int(row.findings) }
    package var hasError: Bool { row.hasError }
    package var isWritable: Bool { row.isWritable }

    package func isSame(as other: DigestedPage) -> Bool {
        (volume === other.volume && index == other.index) || (file == other.file && bytes == other.bytes)
    }

    /// False only if its text lacks the word, which is in lower case.
    package func mayHold(_ word: String) -> Bool { mayHold([Array(word.utf8)], in: row.text.range) }

    /// All of it, which is then kept.
    package var page: Page {
        if let page = volume.parsed.withLock({ $0.pages[index] }) { return page }
        let page = read(as: volume.dialect)
        volume.parsed.withLock { $0.pages[index] = page }
        return page
    }

    package func read(as dialect: Dialect) -> Page {
        Page(file: file, text: TextFile(bytes: Array(bytes)), dialect: dialect)
    }

    func lines(ofEvents isEvent: Bool) -> Range<Int> { (isEvent ? row.events : row.tasks).range }

    private func place(of position: Int, isEvent: Bool) -> (place: PageTables.Place, block: Range<Int>) {
        let place = isEvent ? volume.tables.events.places[position] : volume.tables.tasks.places[position]
        let (start, block) = (row.text.range.lowerBound, place.block.range)
        return (place, start + block.lowerBound..<start + block.upperBound)
    }

    /// `position` is one of `lines`.
    func line(at position: Int, isEvent: Bool) -> TaskLine {
        let known: TaskLine? = volume.parsed.withLock { parsed in
            guard let page = parsed.pages[index] else { return isEvent ? nil : parsed.tasks[position] }
            return (isEvent ? page.events : page.tasks)[position - lines(ofEvents: isEvent).lowerBound]
        }
        if let known { return known }
        let ((place, block), file) = (place(of: position, isEvent: isEvent), file)
        var context = FieldContext(day: file.day, dialect: volume.dialect)
        context.isEvent = isEvent
        let text = TextFile(decoded: Array(volume.tables.bytes[block]))
        let head = MarkdownLine(text.cursor(on: 0))
        let item = head.listItem
        var fields = SpeltFields(item?.text ?? head.content, context: context).fields
        fields.box = item?.box?.value ?? .open
        let body = TaskBody(below: 0, head, in: text)
        let line = TaskLine(
            file: file, index: Int(place.index), slot: place.slot, fields: fields, notes: body.notes,
            subtasks: body.subtasks)
        if !isEvent { volume.parsed.withLock { $0.tasks[position] = line } }
        return line
    }

    func line(at position: Int, isEvent: Bool, mayHold words: [[UInt8]]) -> Bool {
        mayHold(words, in: place(of: position, isEvent: isEvent).block)
    }

    /// Only of ASCII can it be told from the bytes that a word is not there.
    private func mayHold(_ words: [[UInt8]], in range: Range<Int>) -> Bool {
        volume.tables.bytes.withUnsafeBufferPointer { all in
            let text = UnsafeBufferPointer(rebasing: all[range])
            return text.reduce(0, |) >= 0x80
                || words.allSatisfy { word in
                    guard let first = word.first, let last = word.last else { return true }
                    for start in 0..<max(0, text.count - word.count + 1)
                    where text[start] | 0x20 == first | 0x20 && text[start + word.count - 1] | 0x20 == last | 0x20 {
                        if word.indices.allSatisfy({ text[start + $0].lowercased == word[$0] }) { return true }
                    }
                    return false
                }
        }
    }
}
