import DayfoldModel

/// Where a task should go. Dayfold chooses whatever the request leaves out.
public struct PlaceRequest: Equatable, Sendable {
    /// The Backlog, which has no days, regions or buckets.
    public static let backlog = PlaceRequest(isBacklog: true)

    /// The day to plan the task for.
    public var day: DayInput?
    /// The part of the day.
    public var region: Region?
    /// The bucket within the region.
    public var bucket: Bucket?
    /// Whether the task goes to the Backlog.
    public var isBacklog: Bool
    /// The task whose place to take, which decides the day, the region and the bucket. That task goes to where the other
    /// one was or, to make room for a new task, to the Backlog.
    public var swappedTask: Reference<PlanTask>?

    /// Creates a request. Any part can be left out.
    public init(day: DayInput? = nil, region: Region? = nil, bucket: Bucket? = nil, isBacklog: Bool = false) {
        self.day = day
        self.region = region
        self.bucket = bucket
        self.isBacklog = isBacklog
    }

    /// Whether the request leaves everything to Dayfold.
    public var isEmpty: Bool { self == PlaceRequest() }

    func validate() throws(PlanError) {
        if isBacklog, self != .backlog {
            throw PlanError(
                "the Backlog has no days, regions or buckets", help: "name either the Backlog or a place in a day")
        }
        if region == .anytime, bucket != nil {
            throw PlanError(
                "Anytime has no buckets", help: "name morning, afternoon or evening, or leave the bucket out")
        }
    }
}

/// The rules that complete a `PlaceRequest`.
extension PlanSnapshot {
    /// Returns where a new task goes, and the slot that it would have gone to if that is full.
    /// With `prefersBacklog`, a task goes to a day only if it is asked to.
    func placeForNewTask(_ fields: TaskFields, requested request: PlaceRequest, prefersBacklog: Bool) throws -> (
        Place, fullSlot: Slot?
    ) {
        // A task that belongs to a project, must wait or is due later is not for today, unless the request says so.
        let dueDay = fields.due.flatMap(localDeadline)?.planDay(dayStarts: settings.dayStarts)
        let isDueLater = settings.capture == .auto && (dueDay ?? today) > today
        let isWaiting = fields.wait?.isOver(on: today) == false
        let isForLater = fields.timeRange == nil && (prefersBacklog || fields.project != nil || isWaiting || isDueLater)
        if request.isBacklog || (request.isEmpty && isForLater) { return (.backlog, nil) }
        let day = try self.day(request.day)
        let region = try request.region ?? defaultRegion(for: fields, on: day, needsBuckets: request.bucket != nil)
        let slot = Slot(region, request.bucket)
        let isSlotChosenByDefault = request.region == nil && request.bucket == nil
        guard isSlotChosenByDefault, day >= today, !tasks.hasRoom(in: .day(day, slot)) else {
            return (.day(day, slot), nil)
        }
        let needsItsDay = request.day != nil || fields.timeRange != nil
        return (needsItsDay ? .day(day, .anytime) : .backlog, slot)
    }

    /// Returns where a move takes a task. Whatever the request leaves out stays as it is, except that a task comes to
    /// today from the Backlog or from a day that is over.
    func place(for task: PlanTask, requested request: PlaceRequest) throws -> Place {
        if request.isBacklog { return .backlog }
        let ownDay = task.isOpen ? task.place.day.map { max($0, today) } : task.place.day
        let day = request.day == nil ? ownDay ?? today : try self.day(request.day)
        if let place = mustDoPlaces(for: task, on: day, requested: request).first(where: tasks.hasRoom) { return place }
        let needsBuckets = request.bucket != nil
        let ownSlot = needsBuckets && task.place.slot == .anytime ? nil : task.place.slot
        let region =
            try request.region ?? ownSlot?.region
            ?? defaultRegion(for: task.fields, on: day, needsBuckets: needsBuckets)
        return .day(day, Slot(region, request.bucket ?? ownSlot?.bucket))
    }

    /// Returns the places in which an unfinished Must-Do of a past day keeps its bucket, best first: that of the region
    /// that the request or the task's time gives, or else its former one and those of the other regions that are not over.
    func mustDoPlaces(for task: PlanTask, on day: Day, requested request: PlaceRequest) -> [Place] {
        guard task.isOpen, request.bucket == nil, request.region != .anytime, let former = tasks.formerSlot(of: task),
            former.bucket == .mustDo
        else { return [] }
        let fixedRegion = request.region ?? task.fields.timeRange.map { settings.region(at: $0.start) }
        let remaining = timetable.remainingRegions(on: day)
        let regions = fixedRegion.map { [$0] } ?? remaining.filter { $0 == former.region } + remaining
        return regions.map { .day(day, Slot($0, .mustDo)) }
    }

    /// Returns the task whose place a request is to take, if it names one. That task must be open, be planned for a day,
    /// and agree with the rest of the request.
    func taskToSwap(for request: PlaceRequest) throws -> PlanTask? {
        guard let task = try request.swappedTask.map(task) else { return nil }
        guard tasks.isPending(task), case .day(let day, let slot) = task.place else {
            throw PlanError("\(task.title.quoted) takes up no place in a day", help: "name an open task of a day")
        }
        guard try !request.isBacklog && self.day(request.day ?? .day(day)) == day,
            request.region ?? slot.region == slot.region,
            request.bucket ?? slot.bucket == slot.bucket
        else {
            throw PlanError(
                "\(task.title.quoted) is in \(name(of: task.place))",
                help: "leave the place out, or name a task that is there")
        }
        return task
    }

    /// Returns where a new start time takes a task, which is the same bucket of that time's region.
    /// The result is nil if the task is there already, or that bucket is full.
    func place(for task: PlanTask, startingAt time: ClockTime?) -> Place? {
        guard let time, tasks.isPending(task), case .day(let day, let slot) = task.place, slot != .anytime else {
            return nil
        }
        let place = Place.day(day, Slot(settings.region(at: time), slot.bucket))
        return place != task.place && tasks.hasRoom(in: place) ? place : nil
    }

    /// Returns the region of the task's time. Without a time, that is the current region today, and else Anytime.
    private func defaultRegion(for fields: TaskFields, on day: Day, needsBuckets: Bool) throws(PlanError) -> Region {
        if let time = fields.timeRange?.start { return settings.region(at: time) }
        if day == today, let time = now.time { return settings.region(at: time) }
        guard !needsBuckets else {
            throw PlanError("a bucket on another day needs a region", help: "name morning, afternoon or evening too")
        }
        return .anytime
    }
}

extension PlaceRequest {
    /// Parses the words for a region and a bucket. `backlog` can stand in place of the region.
    package init(day: DayInput?, regionWord: String?, bucketWord: String?) throws(PlanError) {
        let isBacklog = regionWord?.folded == "backlog"
        self.init(
            day: day, region: isBacklog ? nil : try regionWord.map(Region.parse),
            bucket: try bucketWord.map(Bucket.parse), isBacklog: isBacklog)
    }
}
