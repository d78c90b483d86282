import PlanModel
import Planning

extension Visit {
    var data: HTML {
        let reset = doing("habits/reset", confirm: "Delete every entry of every habit? The habits themselves stay.")
        return card(
            "Data",
            """
            \(list(linkRow(sheet("/changes"), "Recent changes", detail: "Undo any of them")))
            <div class="buttons padded"><button class="button" \(doing("search/forget"))>Forget my searches</button>
            <button class="button danger" \(reset)>Reset All Records</button></div>\(hint("Your plan is in \(planner.folder)."))
            """)
    }
}
