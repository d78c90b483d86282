import PlanModel
import PlanStore
import PlanText
import Platform

/// What can be pressed on a notification.
package enum Answer: String, Keyword, Sendable {
    case open, done
    case soon = "5m"
    case later = "1h"
    case tomorrow

    package static let noun = "way to answer a reminder"
    package static let synonyms = ["default": Answer.open]

    package static func offered(for topic: String) -> [Answer] {
        switch Alert.parts(ofTopic: topic)?.kind {
        case .task: allCases
        case .event, .habit: [.open, .soon, .later]
        default: [.open]
        }
    }

    package var isSnooze: Bool { self != .open && self != .done }

    package var label: String {
        switch self {
        case .soon: "In 5 minutes"
        case .later: "In 1 hour"
        default: rawValue.sentence
        }
    }

    /// A daemon runs the action of this name on a tap.
    var actionName: String { self == .open ? "default" : rawValue }
}

extension Planner {
    /// Does what was pressed, and returns that in words. A refusal is also shown as a notification, since whoever
    /// pressed has no terminal to read it in.
    package func answer(_ answer: Answer, about topic: String, dryRun: Bool) throws -> String {
        do {
            guard let (_, subject) = Alert.parts(ofTopic: topic), Answer.offered(for: topic).contains(answer) else {
                throw Refusal(
                    "\(answer.rawValue.quoted) is no answer to \(topic.quoted)",
                    help: "give the topic that \"dayfold remind --json\" prints")
            }
            switch answer {
            case .open: return "Opened \(try open(topic, dryRun: dryRun))"
            case .done:
                return try change(dryRun: dryRun) { draft in
                    "Done: \(try draft.mark(TaskChoice([draft.plan.task(id: subject).id]), as: .done)[0].title.quoted)"
                }.value
            case .soon, .later, .tomorrow:
                let plan = try read()
                return
                    "Snoozed until \(plan.clockWords(try snooze(topic: topic, for: answer.rawValue, in: plan, dryRun: dryRun).until))"
            }
        } catch {
            guard let reason = error as? Refusal ?? (error as? Stale)?.reason ?? (error as? Problem)?.reason else {
                throw error
            }
            if !dryRun { try? Notifier(host).show(Notice("Nothing was done", [reason.message.sentence])) }
            throw reason
        }
    }

    /// Tells other runs where the page is, for as long as this process lives. Of several servers, the first is told of.
    package func announcePage(at address: String) {
        if (try? pageFile.lock(patience: 200)) != nil { try? pageFile.write([address]) }
    }

    private var pageFile: DeviceFile { store.deviceFile("page") }

    /// Nil unless a server holds the lock.
    private func pageAddress() throws(SystemError) -> String? {
        guard let address = try pageFile.read().first else { return nil }
        guard let lock = try pageFile.lock(patience: 0) else { return address }
        lock.release()
        return nil
    }

    /// The page if it is served, and otherwise the file. Returns which.
    private func open(_ topic: String, dryRun: Bool) throws -> String {
        let target = try (try? pageAddress()).map { "\($0)/reminder/\(topic.percentEncoded)" } ?? file(about: topic)
        guard dryRun || (try? host.run(Desktop.opening(target))) == 0 else {
            throw Refusal("nothing here can open \(target)", help: "install xdg-open (on Debian, xdg-utils)")
        }
        return target
    }

    /// A task's own, else today's, else the folder.
    private func file(about topic: String) throws -> String {
        let plan = try read()
        let task = Alert.parts(ofTopic: topic).flatMap { $0.kind == .task ? plan.book[$0.subject] : nil }
        let path = task?.line.file.path ?? plan.page(at: plan.file(of: plan.today).path)?.path
        return path.map(absolutePath(of:)) ?? folder
    }
}
