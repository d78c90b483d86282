/// Dayfold's version, and the texts of the `about` command and the welcome screens.
package enum About {
    package static let version = "0.2.0"
    package static let tagline = "Make every day count"

    package static let highlights: [(title: String, text: String, command: String)] = [
        ("Track Your Way", "Yes or no, a count, or time with a timer.", "dayfold habit add"),
        ("Build Streaks", "A small minimum is enough, and a missed day can be mended.", "dayfold log"),
        ("See Your Progress", "Heatmaps, comebacks, reviews and achievements.", "dayfold stats"),
        ("Stay Connected", "It is all plain text, for any editor and any sync tool.", "dayfold edit"),
    ]

    package static let philosophy = [
        "The rule is simple.", "Do not let a day become zero.",
        "You don't have to be perfect. You don't have to complete everything.",
        "Just non-zero. 1 page, 1 push-up, 1 min conversation...",
        "You may have a zero-day. No worries. Come back and start small!",
    ]
}
