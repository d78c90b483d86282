import DayfoldKit
import DayfoldModel

extension PageContext {
    func achievements() throws -> PageContent {
        let all = try plan.achievements()
        let earned = all.earned.html { achievement in
            let count = achievement.earnedDays.count
            return linkRow(
                #"\#(href("/download/card", ["name": achievement.name])) download"#,
                lead: #"<span class="avatar gold">\#(glyph: .trophy)</span>"#, achievement.name,
                facts:
                    "<span>\(localDate(achievement.earnedDays[count - 1], .plain))\(if: count > 1, " · \(count) times")</span>",
                trail: #"<span class="accent">Save card</span>"#)
        }
        let upcoming = all.upcoming().html {
            """
            <li class="row">\(avatar(Glyph.trophy.html))<span class="words"><span class="title">\($0.name)</span>
            \(progressBar($0.progress, of: $0.target, label: $0.name))</span><span class="count">\
            \($0.progress) of \($0.target)</span></li>
            """
        }
        let body: HTML = """
            \(statisticsHeading("Achievements"))\
            \(card("Earned", rows: earned, else: "Seven days in a row earn the first."))
            \(if: !upcoming.isEmpty, card("To earn", list(upcoming)))
            """
        return PageContent("Achievements", tab: .stats, body)
    }

    func achievementCard() throws -> Response {
        let card = try AchievementCard(latestOf: plan.achievements().filter { $0.name == values["name"] }, in: plan)
        return Response(file: "achievement.svg", Array(card.svg.utf8))
    }
}
