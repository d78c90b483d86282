package enum Region: String, Keyword, BitwiseCopyable, Sendable {
    case morning, afternoon, evening, anytime

    package static let noun = "region"
    /// The regions that have buckets and limits.
    package static let timed: [Region] = [.morning, .afternoon, .evening]

    package var name: String { rawValue.prefix(1).uppercased() + rawValue.dropFirst() }
}

package enum Bucket: String, Keyword, BitwiseCopyable, Sendable {
    case mustDo = "must-do"
    case complementary, misc

    package static let noun = "bucket"
    package static let synonyms: [String: Bucket] = [
        "must": .mustDo, "mustdo": .mustDo, "mustdos": .mustDo, "miscellaneous": .misc,
    ]

    package var name: String { self == .mustDo ? "Must-Do" : self == .misc ? "Misc" : "Complementary" }
}

/// A region of a day, and a bucket unless the region is Anytime.
package struct Slot: Hashable, BitwiseCopyable, Sendable {
    package let region: Region
    package let bucket: Bucket?

    package static let anytime = Slot(.anytime)
    /// In the order of the screen.
    package static let all = Region.timed.flatMap { region in Bucket.allCases.map { Slot(region, $0) } } + [anytime]

    /// With no bucket named, it is Misc.
    package init(_ region: Region, _ bucket: Bucket? = nil) {
        self.region = region
        self.bucket = region == .anytime ? nil : bucket ?? .misc
    }

    /// Its place in `all`.
    var rank: Int { Self.all.firstIndex(of: self) ?? 0 }

    package var name: String { bucket.map { "\(region.name) \($0.name)" } ?? region.name }
}

/// Where a task shows.
package enum Place: Hashable, Sendable {
    case day(Day, Slot)
    case backlog

    package var day: Day? {
        if case .day(let day, _) = self { day } else { nil }
    }

    package var slot: Slot? {
        if case .day(_, let slot) = self { slot } else { nil }
    }
}

/// A Markdown file of the plan.
package struct PlanFile: Hashable, Sendable {
    package enum Kind: Hashable, Sendable {
        case day(Day)
        case backlog
        case project(String)

        /// The reverse of `rank`.
        package init(rank: Int, project: @autoclosure () -> String) {
            self = rank == .max ? .project(project()) : rank == .max - 1 ? .backlog : .day(Day(number: rank))
        }
    }

    /// From the plan folder.
    package let path: String
    package let kind: Kind

    package init(path: String, kind: Kind) {
        self.path = path
        self.kind = kind
    }

    package var day: Day? {
        if case .day(let day) = kind { day } else { nil }
    }

    package var project: String? {
        if case .project(let name) = kind { name } else { nil }
    }

    /// Days in order, then the Backlog, then projects. Files of one rank go by their paths.
    package var rank: Int {
        switch kind {
        case .day(let day): day.number
        case .backlog: .max - 1
        case .project: .max
        }
    }

}
