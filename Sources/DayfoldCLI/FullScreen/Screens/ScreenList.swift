import DayfoldKit

struct ScreenContent {
    let title: StyledText
    /// This stands at the right of the title.
    var status: StyledText = ""
    var rows: [ListRow]
    /// The task that is selected at first, if that is not the first row.
    var currentTaskID: String?
    var proposal: DayProposal?

    /// Returns the position of a row of an earlier version, or else of another row for the same task.
    func index(of row: ListRow) -> Int? {
        rows.firstIndex { $0.subject != nil && $0.key == row.key } ?? row.task.flatMap { index(ofTask: $0.id) }
    }

    func index(ofTask id: String) -> Int? { rows.firstIndex { $0.task?.id == id } }
}

/// An open screen, with its selection and its scroll position.
struct ScreenList {
    /// This many rows stay visible above and below the selection.
    private static let margin = 2

    let screen: Screen
    private(set) var content: ScreenContent
    private(set) var selectedIndex: Int?
    private(set) var top = 0
    /// Where the selection was last, even if its row has gone.
    private var lastIndex = 0

    init(_ screen: Screen, content: ScreenContent) {
        self.screen = screen
        self.content = content
        select(near: content.currentTaskID.flatMap(content.index(ofTask:)) ?? 0)
    }

    var selectedRow: ListRow? { selectedIndex.map { content.rows[$0] } }

    mutating func update(to new: ScreenContent, passesSelectionOn: Bool) {
        let index = selectedRow.flatMap(new.index(of:))
        let wasEmpty = !content.rows.contains { $0.subject != nil }
        content = new
        selectedIndex = nil
        if index != nil || passesSelectionOn || wasEmpty { select(near: index ?? lastIndex) }
    }

    mutating func deselect() { selectedIndex = nil }

    mutating func select(taskID: String) {
        if let index = content.index(ofTask: taskID) { select(near: index) }
    }

    /// Selects the first row from an index on that can be selected, or else the last one.
    mutating func select(near index: Int) {
        let selectable = selectableIndices
        selectedIndex = selectable.first { $0 >= index } ?? selectable.last
        lastIndex = selectedIndex ?? 0
    }

    /// Without a selection, any move selects the row where it was.
    mutating func moveSelection(by distance: Int) {
        let selectable = selectableIndices
        guard let position = selectable.firstIndex(where: { $0 == selectedIndex }) else {
            return select(near: lastIndex)
        }
        select(near: selectable[min(max(position + distance, 0), selectable.count - 1)])
    }

    mutating func scrollToSelection(height: Int) {
        let margin = min(Self.margin, (height - 1) / 2)
        top = min(max(top, lastIndex + margin + 1 - height), lastIndex - margin)
        top = max(min(top, content.rows.count - height), 0)
    }

    private var selectableIndices: [Int] { content.rows.indices.filter { content.rows[$0].subject != nil } }
}
