import PlanModel
import Planning
import Platform

/// Answers requests. A GET only draws; every change is a POST to an action.
final class Site {
    /// The page's own requests do not look at the folder for this long after a change, in milliseconds.
    private static let calm = 200

    var gate: Gate
    let live: LivePlan
    let host: Host
    /// The plan before the changes that have not been celebrated yet.
    var uncelebrated: Plan?
    var arrival: Arrival?
    private let dates: DateStyle
    /// Tells this run's revisions from another's.
    private let run = Planner.newSecret().prefix(8)
    private var lastChange = 0
    private var glance: (revision: String, value: Glance)?

    init(_ planner: Planner, host: Host, address: String, port: Int) throws(Refusal) {
        gate = Gate(token: try planner.pageToken(), address: address, port: port)
        (live, dates, self.host) = (LivePlan(planner), DateStyle(host: host), host)
    }

    /// For a request that the gate has let through.
    func respond(to request: Request) -> Response {
        if let response = gate.signIn(request) { return response }
        guard request.method != "POST" else { return act(on: request) }
        let (section, rest) = request.path.parted
        if section == "assets" { return Assets.response(for: rest) ?? Response(404, type: "text/plain", []) }
        if section == "reminder" { return Response(redirectingTo: destination(ofReminder: rest)) }
        if section == "attachments", let bytes = live.planner.attachment(rest) { return Response(file: rest, bytes) }
        if request.headers["dayfold-live"] == nil || abs(SystemClock.milliseconds - lastChange) > Self.calm {
            live.look()
        }
        if section == "pulse" { return Response(json: JSON(["revision": revision(of: live.plan)])) }
        let visit = visit(request)
        do {
            if section == "preview" { return Response(html: preview(request.values)) }
            if section == "download" { return try visit.download(rest) }
            guard section == "arrival" else { return Response(html: visit.page(try visit.screen(at: request.path))) }
            guard let arrival, arrival.key == rest else { throw Refusal.uploadGone }
            return Response(html: visit.page(visit.preview(of: arrival)))
        } catch {
            let reason = Refusal(explaining: error)
            let body: HTML =
                "\(heading(reason.message.sentence, back: ("Today", "/")))\(hint(reason.pageHelp.sentence))"
            return Response(error is Stale ? 404 : 400, html: visit.page(Screen("Not shown", tab: nil, body)))
        }
    }

    /// Changes with the files, and with every minute.
    private func revision(of plan: Plan) -> String { "\(run)-\(live.version)-\(plan.now.wall / 60)" }

    private func visit(_ request: Request) -> Visit {
        let plan = live.plan
        let revision = revision(of: plan)
        let value = glance.flatMap { $0.revision == revision ? $0.value : nil } ?? Glance(plan)
        glance = (revision, value)
        return Visit(
            plan: plan, planner: live.planner, values: request.values, dates: dates, glance: value, revision: revision)
    }

    private func act(on request: Request) -> Response {
        let call = Call(site: self, values: request.values, upload: request.body)
        do {
            if request.path == "do/sign-out" { return try signOut() }
            guard let action = Action.all[request.path] else { throw Refusal.noSuchPage }
            let reply = try action.run(call)
            if reply.undo != nil { lastChange = SystemClock.milliseconds }
            return Response(json: reply.json)
        } catch {
            let reason = Refusal(explaining: error)
            return Response(
                error is Stale ? 409 : 422,
                json: JSON(["error": reason.message.sentence, "help": reason.pageHelp.sentence]))
        }
    }

    /// A new token signs every browser out, and makes the old link useless.
    private func signOut() throws -> Response {
        gate.token = try live.planner.pageToken(renewing: true)
        _ = host.output.write("Signed out. To come back in, open \(gate.link)\n")
        var response = Response(json: JSON(["reload": true]))
        response.headers["Set-Cookie"] = gate.cookie("", seconds: 0)
        return response
    }
}
