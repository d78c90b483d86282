import DayfoldKit
import DayfoldModel

/// Draws a `TimeGrid`, for the week and for a day's timeline.
///
/// `data-vars` holds numbers that a script passes on to the style sheet. `data-place` has the parameters of `week/place`
/// for whatever can be dragged, and `data-day` marks whatever it can be dropped on.
extension PageContext {
    private static let maxChips = 3

    func timeGrid(_ grid: TimeGrid, hours: Range<Int>, withHeads: Bool) -> HTML {
        let labels = stride(from: hours.lowerBound, to: hours.upperBound, by: 60).html {
            "<span>\(ClockTime(seconds: $0 * 60).formattedWithoutSeconds)</span>"
        }
        let hasChips = grid.columns.contains { !chips(of: $0, withTasks: withHeads).isEmpty }
        let columns = grid.columns.html { column in
            let isOver = column.day < plan.today
            let drop: HTML = isOver ? "" : #" data-day="\#(column.day.description)""#
            let lanes = column.items.map(\.laneCount).max() ?? 1
            return """
                <div class="grid-day\(isOver ? " over" : "")" data-key="\(column.day.description)" data-vars="lanes:\(lanes)" role="group" \
                aria-label="\(column.day.longDescription)">\
                \(if: withHeads, #"<div class="grid-head"\#(drop)>\#(head(of: column))</div>"#)\
                \(if: hasChips, #"<div class="grid-chips"\#(drop)>\#(chips(of: column, withTasks: withHeads))</div>"#)\
                <div class="grid-column"\(drop) data-first="\(hours.lowerBound)" data-last="\(hours.upperBound)">\
                \(backdrop(of: column, hours: hours))\(column.items.html { block($0, on: column.day) })</div></div>
                """
        }
        let rows = (withHeads ? 1 : 0) + (hasChips ? 1 : 0) + 1
        return """
            <div class="time-grid\(withHeads ? " week" : "")" data-key="grid" \
            data-vars="first:\(hours.lowerBound) minutes:\(hours.count) days:\(grid.columns.count) rows:\(rows)">\
            <div class="grid-hours" aria-hidden="true"><div>\(labels)</div></div>\(columns)</div>
            """
    }

    private func head(of column: TimeGrid.Column) -> HTML {
        let day = column.day
        let hasSuggestions = column.items.contains { if case .suggestion = $0.subject { true } else { false } }
        let accept: HTML = """
            <button class="button quiet accept" title="Pin this day's suggestions" aria-label="Accept \(day.longDescription)" \
            \(actionAttributes("schedule/accept", ["from": day.description, "to": day.description]))>Accept</button>
            """
        return """
            <a \(href("/", ["day": dayParameter(day)]))\(if: day == plan.today, #" aria-current="date""#)>\
            <small>\(localDate(day, .shortWeekday))</small> <b>\(day.components.day)</b></a>\
            \(if: hasSuggestions, accept)\(column.load.html { loadMeter($0, isAway: column.away != nil) })
            """
    }

    func loadMeter(_ load: WorkSchedule.Load, isAway: Bool) -> HTML {
        let planned = Amount(load.plannedMinutes).formattedDuration
        let free = Amount(load.freeMinutes).formattedDuration
        let text =
            switch (load.plannedMinutes, load.freeMinutes) {
            case (0, 0): isAway ? "Away" : "No hours"
            case (0, _): "\(free) free"
            case (_, 0): "\(planned) pinned"
            default: "\(planned) of \(free)"
            }
        let bar = progressBar(load.plannedMinutes, of: load.freeMinutes, label: "Load")
        return
            #"<span class="load\#(load.plannedMinutes > load.freeMinutes ? " bad" : "")">\#(bar)<span>\#(text)</span></span>"#
    }

    /// Returns what belongs to a day and has no time. Deadlines come first, as they must not be among the hidden ones.
    private func chips(of column: TimeGrid.Column, withTasks: Bool) -> HTML {
        func chip(_ style: String, _ link: HTML, _ title: String, key: String) -> HTML {
            #"<a class="grid-chip \#(style)" data-key="\#(key)" \#(link) title="\#(title)" dir="auto">\#(title)</a>"#
        }
        var all = column.allDayEvents.map { chip("event", sheetLink($0.path), $0.title, key: $0.id) }
        if withTasks {
            all += column.away.map { [chip("away", href("/away"), $0.note ?? "Away", key: "away")] } ?? []
            all += column.dueTasks.map { chip("due", sheetLink($0.path), "Due: \($0.title)", key: "due " + $0.id) }
            all += column.untimedTasks.map { task in
                let link = sheetLink("/move/" + task.id.percentEncoded)
                return chip(
                    "task", #"\#(link) data-place="kind=task&amp;\#(queryString(task.parameters))""#, task.title,
                    key: task.id)
            }
        }
        guard withTasks, all.count > Self.maxChips else { return all.html(\.self) }
        let rest = chip(
            "rest", href("/", ["day": dayParameter(column.day)]), "\(all.count - Self.maxChips + 1) more", key: "rest")
        return (all.prefix(Self.maxChips - 1) + [rest]).html(\.self)
    }

    /// Returns the working hours and the line for the current time.
    private func backdrop(of column: TimeGrid.Column, hours: Range<Int>) -> HTML {
        let working = column.workingMinutes.map { $0.clamped(to: hours) }.html {
            #"<span class="working" data-vars="start:\#($0.lowerBound) length:\#($0.count)"></span>"#
        }
        let now = column.currentMinute.flatMap { hours.contains($0) ? $0 : nil }
        return "\(working)\(now.html { #"<span class="present" data-key="present" data-vars="start:\#($0)"></span>"# })"
    }

    private func block(_ item: TimeGrid.Item, on day: Day) -> HTML {
        let range = TimeRange(minutes: item.minutes)
        let block = GridBlock(item, on: day)
        let overlaps = item.overlaps.prefix(3).map(\.title).joinedAsList(conjunction: "and")
        let note = block.note.map { " · " + $0 } ?? ""
        let clash = overlaps.isEmpty ? "" : " · Overlaps " + overlaps
        let place = item.isWhole && day >= plan.today ? block.parameters : nil
        let accept: HTML = """
            <button class="accept" title="Pin it here" aria-label="Accept \(item.title), \(range.description)" type="button" \
            data-do="week/place" data-with="\(place ?? "")&amp;\(queryString(["day": day.description, "start": range.start.description] as Parameters))">\
            ✓</button>
            """
        return """
            <div class="block \(block.style)\(overlaps.isEmpty ? "" : " clash")\(item.minutes.count < 45 ? " brief" : "")" \
            data-key="\(block.style) \(item.minutes.lowerBound) \(item.title)" data-start="\(item.minutes.lowerBound)" \
            data-minutes="\(item.drawnMinutes.count)" data-length="\(item.minutes.count)"\(place.html { #" data-place="\#($0)""# }) \
            data-vars="start:\(item.minutes.lowerBound) length:\(item.drawnMinutes.count) lane:\(item.lane) shared:\(item.laneCount)">\
            <a \(block.link) draggable="false" title="\(item.title), \(range.description)\(note)\(clash)"><b dir="auto">\(item.title)</b> \
            <small>\(range.description)<span class="\(block.style == "suggestion" ? "unseen" : "")">\(note)</span>\(clash)</small></a>\(if: block.style == "suggestion", accept)\
            \(if: place != nil, #"<span class="resize"></span>"#)</div>
            """
    }
}

/// How one kind of item is shown, opened and moved.
private struct GridBlock {
    let style: String
    let link: HTML
    /// This is nil for an item that cannot be moved.
    var parameters: String?
    var note: String?

    init(_ item: TimeGrid.Item, on day: Day) {
        func query(_ pairs: Parameters) -> String { queryString(pairs) }
        switch item.subject {
        case .event(let event):
            style = "event"
            link = sheetLink(event.path)
            parameters = event.isReadOnly ? nil : query(["kind": "event", "id": event.id, "seen": event.revision])
            note = event.line.fields.location
        case .task(let task):
            style = task.isOpen ? "task" : "finished"
            link = sheetLink(task.path)
            parameters = task.isOpen ? query(["kind": "task", "id": task.id, "seen": task.revision]) : nil
            note = task.isOpen ? nil : "Done"
        case .pin(let block):
            style = "pin"
            link = sheetLink("/block", ["id": block.id, "seen": block.revision])
            parameters = query(["kind": "pin", "id": block.id, "seen": block.revision])
            note = "Pinned"
        case .suggestion(let block):
            style = "suggestion"
            link = sheetLink("/block", ["day": day.description, "start": block.timeRange.start.description])
            parameters = query(["kind": "suggestion", "subject": block.subject, "minutes": String(block.minutes)])
            note = "Suggested"
        }
    }
}

extension WorkSchedule.Block {
    /// The words by which `addBlock` finds the block's task or habit.
    var subject: String { task.map { "^" + $0.id } ?? title }
}
