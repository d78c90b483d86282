import DayfoldKit
import DayfoldModel

extension PageContext {
    /// Returns links to the regions and the Backlog. A task can also be dropped on them.
    private func regionLinks(current: String, day: Day) -> HTML {
        let regions = Region.allCases.map { region -> (String, HTML) in
            let place: Parameters = ["region": region.rawValue, "day": dayParameter(day) ?? "today"]
            let link = href("/region/" + region.rawValue, ["day": dayParameter(day)])
            return (region.name, #"\#(link) data-drop="task/move" data-with="\#(queryString(place))""#)
        }
        return segmentedControl(
            "Regions", current: current,
            regions + [("Backlog", #"\#(href("/backlog", ["day": dayParameter(day)])) \#(dropping(in: .backlog))"#)])
    }

    func region(_ region: Region) throws -> PageContent {
        let overview = overview(of: try day())
        let date = overview.date
        let slots = Slot.all.filter { $0.region == region }
        let progress = overview.progress(in: region)
        let workload = overview.workloads.first { $0.region == region && $0.plannedMinutes > 0 }.map {
            " · \(Amount($0.plannedMinutes).formattedDuration) planned, "
                + "\(Amount($0.freeMinutes).formattedDuration) free"
        }
        let header = heading(
            region.name,
            facts:
                "\(localDate(date, .long))\(workload ?? "")\(overbooking(of: region, in: overview).html { " · \($0)" })",
            back: (plan.name(of: date).sentenceCased, url("/", ["day": dayParameter(date)])),
            tools: progress.total > 0 ? progressRing(percent: progress.percent) : "")
        let add = quickAdd(
            "Add new task to \(region.name)", example: "Add to \(region.name)",
            ["region": region.rawValue, "day": dayParameter(date)], more: bucketChoices(slots.compactMap(\.bucket)))
        let fullNotice: HTML = """
            <p class="banner calm" data-key="full">\(plan.tasks.fullMessage(for: .day(date, Slot(region)))).
            Finish a task, or move one to another region or the Backlog, to make room.</p>
            """
        let body: HTML = """
            \(header)\(contextBanner)\(regionLinks(current: region.name, day: date))\(if: !overview.isPast, add)
            \(if: slots.allSatisfy(overview.isFull), fullNotice)\(slots.html { bucketCard($0, in: overview) })
            """
        var content = PageContent(region.name, tab: .today, body)
        content.addition = .task(["day": dayParameter(date), "region": region.rawValue])
        return content
    }

    private func bucketCard(_ slot: Slot, in overview: DayOverview) -> HTML {
        let rows = overview.rows(in: slot).html { row($0.task, checkbox: $0.checkbox, isMovable: true) }
        let emptyText = overview.hiddenText { $0 == slot } ?? Bucket.emptyText(for: slot.bucket)
        let aside: HTML = """
            <span class="count">\(if: overview.isLocked(slot), "Locked until the Must-Do is done · ")\
            \(if: overview.isFull(slot), "Full · ")
            \(occupancy(of: slot, in: overview))</span>
            """
        return """
            <section class="card bucket \(slot.bucket?.rawValue ?? "")" data-key="\(slot.name)" \
            \(dropping(in: .day(overview.date, slot)))>
            <div class="card-head"><h2>\(if: slot.bucket == .mustDo, Glyph.star.html)\
            \(slot.bucket?.name ?? slot.region.name)</h2>\(aside)</div>
            \(rows.isEmpty ? hint(emptyText) : list(rows))
            </section>
            """
    }

    private func bucketChoices(_ buckets: [Bucket]) -> HTML {
        // Misc has an empty value, so that it does not override a bucket that the typed text names.
        let choices = buckets.html { bucket in
            """
            <label><input type="radio" name="bucket" value="\(bucket == .misc ? "" : bucket.rawValue)"
            \(if: bucket == .misc, "checked")>\(bucket.name)</label>
            """
        }
        return buckets.isEmpty ? "" : #"<div class="choices" role="radiogroup" aria-label="Bucket">\#(choices)</div>"#
    }

    /// The parameter `day` is the day whose regions a task can be dropped on.
    func backlog() throws -> PageContent {
        let day = max(try day(), plan.today)
        let count = summary.today.backlog.count
        let controls = listForm("/backlog", menus: "\(hiddenInputs(["day": dayParameter(day)]))\(orderMenus)")
        let isArranged = ["filter", "sort", "group"].contains { !values[$0].isEmpty }
        let body: HTML = """
            \(heading("Backlog", facts: "\(count.counting("task"))\(if: day != plan.today, " · Planning \(name(of: day))")"))\(contextBanner)
            \(regionLinks(current: "Backlog", day: day))
            \(quickAdd("Add new task to the Backlog", example: "Add to the Backlog", ["region": "backlog"]))
            \(if: count > 0, disclosure("Filter and sort", isOpen: isArranged, controls))\(results(backlogCards))
            """
        return PageContent("Backlog", tab: .backlog, body)
    }

    private func backlogCards() throws -> HTML {
        let filter = try plan.parseFilter(values["filter"])
        let order = try listOrder()
        let backlog = filter == .all([]) ? summary.today.backlog : plan.backlog(matching: filter)
        // Dragging changes the order in the files, so it is offered only when that is the order on the screen.
        let cards =
            order == ListOrder()
            ? movableCards(of: backlog) : sectionCards(of: backlog.list(in: order), showsPlace: false)
        let waitingLink = href("/tasks", ["filter": "is:waiting"])
        let waiting: HTML = #"<a class="button quiet more" \#(waitingLink)>\#(backlog.hiddenCount) more waiting</a>"#
        let empty =
            filter == .all([]) && plan.activeContext == nil
            ? emptyState(.tray, "The Backlog is empty", "What a day leaves unfinished comes here the next morning.")
            : emptyState(.search, "No tasks found", "Nothing in the Backlog matches that.")
        return """
            \(notices(plan.unknownNames(in: filter)))\(cards.isEmpty ? empty : cards)
            \(if: backlog.hiddenCount > 0, waiting)
            """
    }

    private func movableCards(of backlog: BacklogOverview) -> HTML {
        backlog.groups.html { group, tasks in
            """
            <details class="card" open data-key="\(group.rawValue)" \(dropping(in: .backlog))>
            <summary class="card-head"><h2>\(group.name)</h2><span class="count">\(tasks.count)</span>\(glyph: .down)\
            </summary>
            \(list(tasks.prefix(limit).html { row($0, isMovable: true) }))\(showMore(of: tasks.count))</details>
            """
        }
    }
}
