import DayfoldKit
import DayfoldModel
import DayfoldSupport

/// How the terminal is divided between the list and the details, below the tabs and the title.
struct ScreenLayout {
    private static let minWidthForSidePane = 100
    static let smallest = (columns: 60, rows: 16)
    static let headerHeight = 2

    let width: Int
    let height: Int
    let hasDetails: Bool

    var isTooSmall: Bool { width < Self.smallest.columns || height < Self.smallest.rows }
    var hasSidePane: Bool { hasDetails && width >= Self.minWidthForSidePane }
    var listWidth: Int { hasSidePane ? width * 58 / 100 : width }
    /// A line for messages and one for the keys are always there.
    var bodyHeight: Int { max(height - Self.headerHeight - 2, 1) }
    var listHeight: Int { hasDetails && !hasSidePane ? bodyHeight - bodyHeight / 3 : bodyHeight }
}

extension FullScreenApp {
    private static let maxMessageLines = 4
    private static let checkboxColumns = 4..<7

    var layout: ScreenLayout { layout(of: lists.last?.screen) }

    func layout(of screen: Screen?) -> ScreenLayout {
        ScreenLayout(width: terminal.size.columns, height: terminal.size.rows, hasDetails: screen?.hasDetails ?? true)
    }

    /// Returns what the commands' own drawing code draws.
    func lines(_ draw: (inout TerminalCanvas) -> Void) -> [StyledText] {
        TerminalCanvas.lines(width: layout.width - 2, colors: colors, draw)
    }

    func frame() -> Frame {
        let layout = layout
        var frame = Frame(width: layout.width)
        guard !layout.isTooSmall else {
            let text: StyledText =
                "Dayfold needs \(ScreenLayout.smallest.columns)×\(ScreenLayout.smallest.rows). q quits."
            for row in 0..<layout.height { frame.add(row == 0 ? text : "") }
            return frame
        }
        // A prompt's preview may change the screen, so it comes first.
        let footer = footer(layout)
        addTabs(to: &frame)
        let context = StyledText.styled(plan.activeContext.map { "Context: " + $0.name } ?? "", .accent)
        let status = markedTaskIDs.isEmpty ? list.content.status : .styled("\(markedTaskIDs.count) selected", .accent)
        frame.add(.justified(" " + [list.content.title, context].joined(by: "  "), status + " ", width: layout.width))
        addBody(to: &frame, layout, height: layout.height - ScreenLayout.headerHeight - footer.lines.count)
        frame.append(footer)
        return frame
    }

    private func addTabs(to frame: inout Frame) {
        let isRoomy = frame.width >= 72
        let current = lists[0].screen.tabName
        var line: StyledText = ""
        for (index, tab) in Screen.tabs.enumerated() {
            let name = isRoomy ? "\(index + 1) \(tab.name)" : tab.name
            let label: StyledText = tab.name == current ? .styled(" \(name) ", .selected) : " \(name) "
            if isBrowsing {
                frame.onClick(columns: line.width..<line.width + label.width) { [self] in show(tab: tab.screen) }
            }
            line = line + label
        }
        frame.add(line + timerText(within: frame.width - line.width))
    }

    /// Returns the running or paused timer, aligned right. Its title is the first thing to go.
    private func timerText(within width: Int) -> StyledText {
        guard let timer = plan.runningTimers.first ?? plan.pausedTimers.first else { return "" }
        let seconds = timer.secondsLeft.map { max($0, 0) } ?? timer.seconds
        let digits = [seconds / 60 % 60, seconds % 60].map { ($0 < 10 ? "0" : "") + String($0) }.joined(separator: ":")
        let clock = (seconds >= 3600 ? "\(seconds / 3600):" : "") + digits
        let isOver = timer.secondsLeft.map { $0 <= 0 } == true
        let state = StyledText.styled(
            timer.isPaused ? "paused " : isOver ? "time up " : "▸" + clock + " ", isOver ? .error : .warning)
        let room = width - state.width - 3
        let text = [room < 8 ? "" : StyledText.plain(timer.title).truncated(to: room), state].joined(by: " ")
        return .spaces(width - text.width) + text
    }

    // MARK: The list and the details

    private func addBody(to frame: inout Frame, _ layout: ScreenLayout, height: Int) {
        let listHeight = min(layout.listHeight, height)
        list.scrollToSelection(height: listHeight)
        let detailWidth = layout.hasSidePane ? layout.width - layout.listWidth - 3 : layout.width - 2
        let subject = layout.hasDetails ? list.selectedRow?.subject : nil
        let pane = DetailPane(plan: plan, schedule: schedule, colors: colors)
        var details = subject.map { pane.lines(for: $0, width: detailWidth, isTall: layout.hasSidePane) } ?? []
        if !layout.hasSidePane { details.removeAll(where: \.isEmpty) }
        func detail(_ index: Int) -> StyledText { details.indices.contains(index) ? details[index] : "" }
        for offset in 0..<listHeight {
            let row = line(ofRow: list.top + offset, width: layout.listWidth, in: &frame)
            let isCut =
                (offset == 0 && list.top > 0)
                || (offset == listHeight - 1 && list.top + listHeight < list.content.rows.count)
            let edge = StyledText.dim(isCut ? (offset == 0 ? "↑" : "↓") : layout.hasSidePane ? "│" : "")
            frame.add(row + edge + (layout.hasSidePane ? " " + detail(offset) : ""))
        }
        guard height > listHeight else { return }
        let paneHeight = height - listHeight - 1
        let opens = list.selectedRow.flatMap(list.screen.screen(opening:)) != nil
        let more = opens && details.count > paneHeight ? " Enter shows all ──" : ""
        frame.add(.dim(String(repeating: "─", count: layout.width - more.count) + more))
        for offset in 0..<paneHeight { frame.add(" " + detail(offset)) }
    }

    /// Returns a row of the list without its last column, which shows whether there is more to scroll to.
    private func line(ofRow index: Int, width: Int, in frame: inout Frame) -> StyledText {
        guard list.content.rows.indices.contains(index) else { return .spaces(width - 1) }
        let row = list.content.rows[index]
        let isSelected = index == list.selectedIndex
        let isMarked = row.task.map { markedTaskIDs.contains($0.id) } == true
        let gutter: StyledText =
            row.subject == nil ? " " : (isSelected ? ">" : " ") + .styled(isMarked ? "●" : " ", .accent)
        if isBrowsing, row.subject != nil {
            frame.onClick(columns: 0..<width) { [self] in try click(row: index, pressing: isSelected ? .enter : nil) }
            if row.hasCheckbox, markedTaskIDs.isEmpty {
                frame.onClick(columns: Self.checkboxColumns) { [self] in
                    try click(row: index, pressing: "x")
                }
            }
        }
        let text = StyledText.justified(gutter + row.text(), row.note + " ", width: width - 1)
        return isSelected ? text.restyled(.selected) : text
    }

    // MARK: Messages, prompts and keys

    private func footer(_ layout: ScreenLayout) -> Frame {
        var footer = Frame(width: layout.width)
        var texts = message
        if case .menu(let title, _) = mode { texts.append(.bold(title)) }
        if case .prompt(let prompt) = mode, case let preview = prompt.currentPreview(), texts.isEmpty {
            texts = [preview]
        }
        let wrapped = texts.joined(by: " ").wrapped(to: layout.width - 2).prefix(Self.maxMessageLines)
        for line in wrapped { footer.add(" " + line) }
        if case .prompt(let prompt) = mode {
            let label = " " + StyledText.styled(prompt.label, .accent).truncated(to: layout.width / 2) + .dim(" › ")
            let (text, cursor) = prompt.editor.visibleText(width: layout.width - label.width - 1)
            footer.cursor = (footer.lines.count, label.width + cursor)
            footer.add(label + (text.isEmpty ? .dim(prompt.example) : text))
        }
        addHints(to: &footer)
        return footer
    }

    /// A menu shows all of its keys, and a triage gets a second line. Otherwise there are as many as fit, and always those for help and for quitting.
    private func addHints(to footer: inout Frame) {
        let ending = isBrowsing ? Self.hint("?", "keys") + Self.hint("q", "quit") : ""
        let all = bindings.removingDuplicates(by: { "\($0.keys[0])" })
        var line: StyledText = ""
        var wrapCount = 0
        for binding in all {
            guard let hint = binding.hint.map(Self.hint) else { continue }
            if line.width + hint.width + ending.width > footer.width {
                if isBrowsing, !(list.screen.isTriage && wrapCount == 0) { continue }
                wrapCount += 1
                footer.add(line)
                line = ""
            }
            footer.onClick(columns: line.width..<line.width + hint.width, binding.action)
            line = line + hint
        }
        footer.add(line.padded(to: footer.width - ending.width) + ending)
    }

    private static func hint(_ key: String, _ name: String) -> StyledText { " " + .bold(key) + " " + .dim(name) + " " }
}
