import DayfoldModel
import DayfoldSupport

extension AddRequest {
    /// Returns a request like this one for each line of its text. An indented line is a subtask of the one above, and a
    /// ticked line is added as done.
    package var forEachPastedLine: [AddRequest] {
        var requests: [AddRequest] = []
        var taskIndent = 0
        for line in text.pastedLines {
            if let last = requests.indices.last, line.indent > taskIndent {
                requests[last].subtasks.append(line.textWithTick)
                continue
            }
            var request = self
            request.text = line.text
            request.pastedCheckbox = line.checkbox
            requests.append(request)
            taskIndent = line.indent
        }
        return requests
    }
}

/// A line of a pasted list, without its bullet or number and its checkbox.
package struct PastedLine {
    fileprivate let indent: Int
    fileprivate let text: String
    fileprivate let checkbox: Checkbox?

    fileprivate init(_ line: Substring) {
        indent = line.prefix(while: \.isWhitespace).count
        var rest = String(line).oneLine[...]
        let marker = rest.prefix { $0 != " " }
        let isNumbered =
            (2...4).contains(marker.count) && marker.dropLast().allSatisfy(\.isNumber)
            && ".)".contains(marker.last ?? " ")
        if isNumbered || ["-", "*", "+", "•", "–"].contains(marker) { rest = rest.dropFirst(marker.count + 1) }
        let tick = ["[x]", "[X]", "☑", "☒"].first(where: rest.hasPrefix)
        let box = tick ?? ["[ ]", "[]", "☐"].first(where: rest.hasPrefix)
        checkbox = box.map { _ in tick == nil ? .open : .done }
        text = String(rest.dropFirst(box?.count ?? 0)).oneLine
    }

    /// A subtask is added open, so its title has to say that it was ticked.
    package var textWithTick: String { checkbox == .done ? text + " ✓" : text }
}

extension String {
    /// The lines that have any text.
    package var pastedLines: [PastedLine] {
        split(whereSeparator: \.isNewline).map(PastedLine.init).filter { !$0.text.isEmpty }
    }
}
