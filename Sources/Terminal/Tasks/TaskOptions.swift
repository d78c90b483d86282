import PlanModel
import Planning

extension Option {
    static let day = Option("day", "DAY", help: "The day to plan it for")
    static let region = Option("region", "REGION", help: "The region to put it in")
    static let bucket = Option("bucket", "BUCKET", help: "The bucket to put it in")
    static let backlog = Option("backlog", help: "Put it in the Backlog")
    static let tag = Option("tag", "TAG", help: "Add a tag; repeat it, or part tags with commas")
    static let untag = Option("untag", "TAG", help: "Remove a tag")

    /// Named like the keys of `TaskChanges`.
    static let taskFields = [
        Option("notes", "TEXT", help: "Its notes, in Markdown"),
        Option("time", "TIME", help: "When it starts, or a window: 14:00, 2pm, 14:00-15:30"),
        Option("priority", "LEVEL", help: "high, medium or low"),
        Option("due", "DAY", help: "Its deadline, perhaps with a time: \"friday 17:00\""),
        Option("estimate", "LENGTH", help: "How long it should take: 45m, 1h30m"),
        Option("spent", "LENGTH", help: "How long it has taken"),
        tag,
        Option("project", "NAME", help: "The file under projects/ that it belongs to"),
        Option("wait", "DAY", help: "Keep it out of the way until that day, or \"someday\""),
        Option("after", "TASK", help: "Keep it out of the Backlog until that task is closed"),
        Option("carry", "HOW", help: "Keep it in its region past midnight: always or once"),
        Option("remind", "TIME", help: "Record a reminder time: 13:45, or -15m before its start"),
        Option("at", "PLACE", help: "Where it is done"),
    ]
}

extension Arguments {
    var taskChanges: TaskChanges {
        var changes = TaskChanges()
        changes.values = values(of: TaskChanges.Key.self)
        (changes.addedTags, changes.removedTags) = (all(.tag), all(.untag))
        return changes
    }

    /// From the options, and from words that name a region, a bucket, the Backlog or a day.
    func placeRequest(words: some Sequence<String> = []) throws -> PlaceRequest {
        var request = PlaceRequest()
        request.day = self[.day]
        request.isBacklog = has(.backlog) || self[.region]?.folded == "backlog"
        if let region = self[.region], region.folded != "backlog" { request.region = try Region.read(region) }
        request.bucket = try self[.bucket].map(Bucket.read)
        let places = Region.allCases.map(\.rawValue) + Bucket.allCases.map(\.rawValue) + ["backlog"]
        for word in words {
            if word.folded == "backlog" {
                request.isBacklog = true
            } else if let region = Region(word: word) {
                request.region = region
            } else if let bucket = Bucket(word: word) {
                request.bucket = bucket
            } else if request.day == nil, Day.isSpelt(by: word) {
                request.day = word
            } else {
                let help = "use \(places.listed()), or a day; put quotes around a task's words"
                throw UsageError(
                    "\(word.quoted) is not a place",
                    help: word.suggestion(from: places + ["today", "tomorrow"], else: help))
            }
        }
        return request
    }
}
