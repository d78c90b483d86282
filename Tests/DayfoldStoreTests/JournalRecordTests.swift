import Testing

@testable import DayfoldStore

@Suite struct JournalRecordTests {
    private static let files = [
        FileChange(path: "a.md", old: Array("- [ ] One\n- [ ] Two\n".utf8), new: Array("- [ ] One\n- [x] Two\n".utf8)),
        FileChange(path: "b\n.md", old: nil, new: []),
        FileChange(path: "c.md", old: [0, 255, 10], new: nil),
    ]

    private let bytes = JournalRecord(
        change: ChangeSet(label: "done", instant: 1, undoes: [7], files: files), temporaries: ["/1", "/2", "/3"]
    ).serialized

    @Test func aRecordReadsBack() throws {
        let record = try #require(JournalRecord(parsing: bytes))
        #expect(record.change.files.map(\.path) == Self.files.map(\.path) && record.temporaries == ["/1", "/2", "/3"])
        #expect(record.change.files.map { [$0.old, $0.new] } == Self.files.map { [$0.old, $0.new] })
    }

    @Test func aRecordThatIsCutShortOrHasAWrongBitIsRejected() {
        for index in bytes.indices {
            #expect(JournalRecord(parsing: Array(bytes[..<index])) == nil)
            var corrupt = bytes
            corrupt[index] ^= 1 << (index % 8)
            #expect(JournalRecord(parsing: corrupt) == nil)
        }
    }
}
