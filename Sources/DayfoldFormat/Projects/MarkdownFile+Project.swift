import DayfoldModel

/// The parts of a project's file besides its tasks: the title, the headings, the notes and the markers.
extension MarkdownFile {
    /// A heading, with the text and the tasks up to the next heading.
    package struct Section {
        /// The heading's name and level. It is nil for what comes before any heading but the project's name.
        package let heading: (name: String, level: Int)?
        package fileprivate(set) var notes: [String] = []
        package fileprivate(set) var tasks: [TaskLine] = []
        /// The lines below the heading.
        package fileprivate(set) var lines: Range<Int>
    }

    /// The sections in file order. The first has no heading, and may be empty.
    package var sections: [Section] {
        var sections = [Section(heading: nil, lines: bodyStart..<bodyStart)]
        var headingsAhead = headings[...]
        var tasksAhead = tasks[...]
        var index = bodyStart
        while index < text.lines.count {
            if let heading = headingsAhead.first, heading.lines.lowerBound == index {
                let name = line(at: index).heading?.name ?? text[index].normalizedText
                if index != nameHeadingLine {
                    sections.append(
                        Section(
                            heading: (name, heading.level), lines: heading.lines.upperBound..<heading.lines.upperBound))
                }
                index = headingsAhead.removeFirst().lines.upperBound
            } else if let task = tasksAhead.first, task.index == index {
                sections[sections.count - 1].tasks.append(tasksAhead.removeFirst())
                index = lineRange(of: task).upperBound
            } else {
                if ProjectMarker(text[index][...]) == nil {
                    sections[sections.count - 1].notes.append(String(decoding: text[index], as: UTF8.self))
                }
                index += 1
            }
            sections[sections.count - 1].lines = sections[sections.count - 1].lines.lowerBound..<index
        }
        for index in sections.indices {
            var notes = sections[index].notes.drop(while: \.oneLine.isEmpty)
            while notes.last?.oneLine.isEmpty == true { notes.removeLast() }
            sections[index].notes = Array(notes)
        }
        return sections
    }

    /// Returns the notes above a section's first task.
    package func introduction(of section: Section) -> [String] {
        introductionLines(of: section).map { String(decoding: text[$0], as: UTF8.self) }
    }

    /// Replaces those notes. It throws if the new ones would be read as tasks, or would change any.
    package func replacingIntroduction(of section: Section, with notes: [String]) throws -> MarkdownFile {
        try requireWritable()
        let range = introductionLines(of: section)
        var lines = Array(notes.drop(while: \.oneLine.isEmpty).reversed().drop(while: \.oneLine.isEmpty).reversed())
        if range.isEmpty, !lines.isEmpty {
            if range.lowerBound > 0, !line(at: range.lowerBound - 1).isBlank { lines.insert("", at: 0) }
            if range.upperBound < text.lines.count, !line(at: range.upperBound).isBlank { lines.append("") }
        }
        let edited = applying(lineEdits(replacing: range, with: lines.map { Array($0.utf8) }))
        guard edited.tasks.count == tasks.count else {
            throw PlanError(
                "these notes would add or hide tasks", help: "leave checkboxes out, and close any code block")
        }
        guard edited.bodyStart == bodyStart else {
            throw PlanError("these notes would be read as front matter", help: "start them with a line of text")
        }
        return try verifying(edited)
    }

    package func appendingHeading(_ name: String) throws -> MarkdownFile {
        try requireWritable()
        let end = text.lines.count
        let lines = (end > 0 && !line(at: end - 1).isBlank ? [""] : []) + ["## " + name]
        return try verifying(applying([TextFile.LineEdit(range: end..<end, lines: lines.map { Array($0.utf8) })]))
    }

    /// The range leaves out the title, the markers and the blank lines around the notes.
    private func introductionLines(of section: Section) -> Range<Int> {
        let end = section.tasks.first?.index ?? section.lines.upperBound
        var start = section.lines.lowerBound
        if section.heading == nil, nameHeadingLine != nil, let title = headings.first, title.lines.upperBound <= end {
            start = title.lines.upperBound
        }
        let lines = (start..<end).drop { line(at: $0).isBlank || ProjectMarker(text[$0][...]) != nil }
        return lines.lowerBound..<(lines.last { !line(at: $0).isBlank }.map { $0 + 1 } ?? lines.lowerBound)
    }

    /// The line of a first heading such as `# Garden`, if that only repeats the project's name or its last part.
    var nameHeadingLine: Int? {
        guard let index = headings.first?.lines.lowerBound, let (level, title) = line(at: index).heading, level == 1,
            let name = file.project
        else { return nil }
        let lastPart = String(name.split(separator: "/").last ?? "")
        return [name, lastPart].contains { $0.folded == title.folded } ? index : nil
    }

    /// Returns the file with a marker above its contents: below the title if it starts with one.
    package func adding(_ marker: ProjectMarker) throws -> MarkdownFile {
        try requireWritable()
        let title = headings.first.flatMap { $0.level == 1 && $0.lines.lowerBound == bodyStart ? $0 : nil }
        let index = title?.lines.upperBound ?? bodyStart
        return try verifying(applying([TextFile.LineEdit(range: index..<index, lines: [Array(marker.line.utf8)])]))
    }

    package func removingMarkers(where isRemoved: (ProjectMarker) -> Bool) throws -> MarkdownFile {
        let indices = text.lines.indices.filter { ProjectMarker(text[$0][...]).map(isRemoved) == true }
        guard !indices.isEmpty else { return self }
        try requireWritable()
        return try verifying(applying(indices.map { TextFile.LineEdit(range: $0..<$0 + 1) }))
    }
}
