import DayfoldFormat
import DayfoldModel
import DayfoldStore
import DayfoldSupport
import DayfoldSystem

extension PlanService {
    /// Carries out the action of a notification's button, and returns a message that says what was done. An error is
    /// also shown as a notification, since the user has no terminal to read it in.
    package func answerReminder(about topic: String, with action: ReminderAction) throws -> String {
        do {
            return try carryOut(action, about: topic)
        } catch {
            let wrappedReason = (error as? StaleEditError)?.reason ?? (error as? Diagnostic)?.reason
            guard let reason = error as? PlanError ?? wrappedReason else { throw error }
            if !isDryRun {
                try? ReminderNotifier(environment).show(
                    ReminderNotification("Nothing was done", [reason.message.sentenceCased]))
            }
            throw reason
        }
    }

    private func carryOut(_ action: ReminderAction, about topic: String) throws -> String {
        guard let (_, subject) = Alert.components(ofTopic: topic), ReminderAction.offered(for: topic).contains(action)
        else {
            throw PlanError(
                "\(action.rawValue.quoted) is no answer to \(topic.quoted)",
                help: "give a reminder's topic", .list(.listReminders))
        }
        switch action {
        case .open: return "Opened \(try open(topic))"
        case .done:
            return "Done: \(try markTasks(.task(.id(subject)), as: .done).value[0].title.quoted)"
        case .soon, .later, .tomorrow:
            let plan = try read()
            let end = try snooze(topic: topic, for: .parse(action.rawValue), in: plan).until
            return "Snoozed until \(plan.timeText(for: end))"
        }
    }

    /// Opens the topic's web page if a server is running, and otherwise its file. Returns the URL or the path.
    private func open(_ topic: String) throws -> String {
        let url = serverAddress.map { "\($0.origin)/reminder/\(topic.percentEncoded)" }
        let target = try url ?? pathToOpen(for: topic)
        guard isDryRun || (try? environment.run(Desktop.openCommand(for: target))) == 0 else {
            throw PlanError("nothing here can open \(target)", help: "install xdg-open (on Debian, xdg-utils)")
        }
        return target
    }

    /// Returns the file of the topic's task, else today's file, else the plan folder.
    private func pathToOpen(for topic: String) throws -> String {
        let plan = try read()
        let task = Alert.components(ofTopic: topic).flatMap { $0.kind == .task ? plan.tasks[$0.subject] : nil }
        let path = task?.line.file.path ?? plan.markdownFile(at: plan.file(of: plan.today).path)?.path
        return path.map(absolutePath(of:)) ?? folder
    }
}
