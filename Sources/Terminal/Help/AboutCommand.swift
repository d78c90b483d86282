import Planning

extension Command {
    private static let tagline = "Make every day count"

    private static let highlights: [(title: String, text: String, command: String)] = [
        ("Track Your Way", "Yes or no, a count, or time with a timer.", "dayfold habit add"),
        ("Build Streaks", "A small minimum is enough, and a missed day can be mended.", "dayfold log"),
        ("See Your Progress", "Heatmaps, comebacks, reviews and achievements.", "dayfold stats"),
        ("Stay Connected", "It is all plain text, for any editor and any sync tool.", "dayfold edit"),
    ]

    private static let philosophy = [
        "The rule is simple.", "Do not let a day become zero.",
        "You don't have to be perfect. You don't have to complete everything.",
        "Just non-zero. 1 page, 1 push-up, 1 min conversation...",
        "You may have a zero-day. No worries. Come back and start small!",
    ]

    static let about = Command(
        name: "about", area: .plan, summary: "Show the welcome, and the Non-Zero philosophy", examples: ["about"]
    ) { _ in
        Reply(
            json: {
                JSON([
                    "name": "Dayfold", "version": Program.version, "tagline": tagline,
                    "highlights": highlights.map { JSON(["title": $0.title, "text": $0.text]) },
                    "philosophy": philosophy,
                ])
            },
            draw: { screen in
                screen.line(.bold("Dayfold") + .dim(" \(Program.version) · ") + .plain(tagline))
                for (title, text, command) in highlights {
                    screen.gap()
                    screen.line(.bold(title) + .dim("  " + command))
                    screen.line(.plain(text), after: "  ")
                }
                screen.gap()
                screen.line(.bold("Non-Zero Philosophy"))
                for line in philosophy { screen.line(.plain(line), after: "  ") }
                screen.gap()
                screen.line(.bold("Get Started") + .dim("  dayfold init"))
            })
    }
}
