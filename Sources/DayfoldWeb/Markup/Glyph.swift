/// A line icon, as an SVG path in a square of 24 units. Screen readers ignore it, so it must come with a text label.
enum Glyph: String {
    case today =
        "M5 5h14a1 1 0 0 1 1 1v13a1 1 0 0 1-1 1H5a1 1 0 0 1-1-1V6a1 1 0 0 1 1-1M4 10h16M8 3v4M16 3v4M9 15l2 2 4-4"
    case week = "M5 5h14a1 1 0 0 1 1 1v13a1 1 0 0 1-1 1H5a1 1 0 0 1-1-1V6a1 1 0 0 1 1-1M4 9h16M9.3 9v11M14.7 9v11"
    case tasks = "M4 6l1.5 1.5L8 5M4 12l1.5 1.5L8 11M4 18l1.5 1.5L8 17M12 6h8M12 12h8M12 18h8"
    case flame = "M12 3c1 4 6 6 6 12a6 6 0 0 1-12 0c0-2 1-4 2.5-5 0 2 1 3 2 3 0-4 0-7 1.5-10"
    case chart = "M5 20v-7M12 20V4M19 20V9"
    case hourglass = "M6 3h12M6 21h12M7 3c0 6 5 6 5 9s-5 3-5 9M17 3c0 6-5 6-5 9s5 3 5 9"
    case sliders = "M4 7h9M19 7h1M4 17h1M11 17h9M13 7a3 3 0 1 0 6 0 3 3 0 1 0-6 0M5 17a3 3 0 1 0 6 0 3 3 0 1 0-6 0"
    case morning = "M3 18h18M7 18a5 5 0 0 1 10 0M12 6v3M4.5 10.5l2 2M19.5 10.5l-2 2"
    case afternoon =
        "M8 12a4 4 0 1 0 8 0 4 4 0 1 0-8 0M12 3v2M12 19v2M3 12h2M19 12h2M6 6l1 1M17 17l1 1M6 18l1-1M17 7l1-1"
    case evening = "M20 14a8 8 0 1 1-10-10 7 7 0 0 0 10 10"
    case clock = "M3 12a9 9 0 1 0 18 0 9 9 0 1 0-18 0M12 7v5l3 2"
    case tray = "M4 13l2-8h12l2 8v6H4zM4 13h5a3 3 0 0 0 6 0h5"
    case check = "M6 12.5l4 4 8-9"
    case plus = "M12 5v14M5 12h14"
    case microphone = "M9 7a3 3 0 0 1 6 0v4a3 3 0 0 1-6 0zM6 11a6 6 0 0 0 12 0M12 17v3"
    case minus = "M7 12h10"
    case close = "M6 6l12 12M18 6L6 18"
    case left = "M14.5 6l-6 6 6 6"
    case right = "M9.5 6l6 6-6 6"
    case up = "M6 14.5l6-6 6 6"
    case down = "M6 9.5l6 6 6-6"
    case more = "M5 11.5a.5.5 0 1 0 .01 0M12 11.5a.5.5 0 1 0 .01 0M19 11.5a.5.5 0 1 0 .01 0"
    case grip = "M7 9.5h10M7 14.5h10"
    case play = "M8 5l11 7-11 7z"
    case pause = "M9 6v12M15 6v12"
    case stop = "M7 7h10v10H7z"
    case expand = "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5"
    case pencil = "M4 20l1-4L16 5l3 3L8 19zM14 7l3 3"
    case star = "M12 3.5l2.6 5.5 6 .8-4.4 4.2 1.1 6-5.3-2.9L6.7 20l1.1-6-4.4-4.2 6-.8z"
    case trophy = "M8 4h8v6a4 4 0 0 1-8 0zM8 6H4c0 3 1 5 4 5M16 6h4c0 3-1 5-4 5M12 14v6M8 20h8"
    case cycle = "M4 11a5 5 0 0 1 5-5h10l-3-3M20 13a5 5 0 0 1-5 5H5l3 3"
    case back = "M9 5L4 10l5 5M4 10h11a5 5 0 0 1 0 10h-3"
    case percent = "M18 6L6 18M5 7a2 2 0 1 0 4 0 2 2 0 1 0-4 0M15 17a2 2 0 1 0 4 0 2 2 0 1 0-4 0"
    case note = "M5 7h14M5 12h14M5 17h8"
    case lock = "M6 11h12v9H6zM8.5 11V8a3.5 3.5 0 0 1 7 0v3"
    case search = "M4 11a7 7 0 1 0 14 0 7 7 0 1 0-14 0M16 16l4.5 4.5"
    case folder = "M3 6h6l2 2h10v11H3z"
    case warning = "M12 4l9 16H3zM12 10v4M12 17v.1"

    var html: HTML { #"<svg class="glyph" viewBox="0 0 24 24" aria-hidden="true"><path d="\#(rawValue)"/></svg>"# }
}

extension HTML.StringInterpolation {
    mutating func appendInterpolation(glyph: Glyph) { appendInterpolation(glyph.html) }
}
