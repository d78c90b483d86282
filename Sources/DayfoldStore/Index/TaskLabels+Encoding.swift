import DayfoldModel

/// The form in which the index stores the labels of a line. The id is left out, because the caller has it already.
extension TaskLabels {
    /// UTF-8 never has this byte.
    private static let separator: UInt8 = 0xFF

    /// Appends the title, the project and the tags of a line.
    static func encode(_ line: TaskLine, into bytes: inout [UInt8]) {
        bytes += line.fields.title.utf8
        for text in [line.file.project ?? line.fields.project ?? ""] + line.fields.tags {
            bytes.append(separator)
            bytes += text.utf8
        }
    }

    init(id: String, decoding bytes: UnsafeBufferPointer<UInt8>) {
        var start = 0
        func nextText() -> String? {
            guard start <= bytes.count else { return nil }
            let end = bytes[start...].firstIndex(of: Self.separator) ?? bytes.count
            defer { start = end + 1 }
            return String(decoding: UnsafeBufferPointer(rebasing: bytes[start..<end]), as: UTF8.self)
        }
        let title = nextText() ?? ""
        let project = nextText()
        var tags: [String] = []
        while let tag = nextText() { tags.append(tag) }
        self.init(id: id, title: title, project: project == "" ? nil : project, tags: tags)
    }
}
