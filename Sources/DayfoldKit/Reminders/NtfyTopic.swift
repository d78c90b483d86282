import DayfoldModel
import DayfoldStore
import DayfoldSupport
import DayfoldSystem

/// A topic on an ntfy server, through which reminders reach a phone.
///
/// A button posts a random code to a second topic, which Dayfold reads. So the phone need not reach this machine, and a
/// code can do nothing but what its button says, once.
struct NtfyTopic {
    private static let replySuffix = "-replies"
    /// ntfy allows 64 characters in the name of a topic.
    private static let maxNameLength = 64 - replySuffix.count
    private static let maxSeconds = 15
    /// ntfy shows at most three buttons.
    static let buttonActions: [ReminderAction] = [.done, .soon, .later]

    private let server: String
    private let name: String
    /// The query of the user's address, which may have an `auth` parameter.
    private let query: String
    private let environment: ProcessEnvironment

    /// Returns nil unless a notifier's command is a single web address, and throws if that names no topic.
    init?(command: [String], environment: ProcessEnvironment) throws(PlanError) {
        guard command.count == 1, let address = WebAddress(command[0]), ["http", "https"].contains(address.scheme)
        else { return nil }
        let parts = address.path.split(separator: "/")
        guard let name = parts.last, name.count <= Self.maxNameLength, !address.authority.contains("@"),
            name.utf8.allSatisfy({ $0.isLetter || $0.isDigit || $0.isOne(of: "-_") })
        else {
            throw PlanError(
                "this is not the address of an ntfy topic",
                help:
                    "write it like https://ntfy.sh/TOPIC, with up to \(Self.maxNameLength) letters, digits and hyphens, and ?auth=… for a password"
            )
        }
        server = "\(address.scheme)://\(address.authority)/" + parts.dropLast().map { $0 + "/" }.joined()
        self.name = String(name)
        query = address.query
        self.environment = environment
    }

    func publish(_ notification: ReminderNotification, buttons: [(label: String, code: String)]) throws(PlanError) {
        let replyURL = server + name + Self.replySuffix + query
        let actions = buttons.map {
            JSON(["action": "http", "label": $0.label, "url": replyURL, "body": $0.code, "clear": true])
        }
        // ntfy fills an empty message with a word of its own.
        let hasBody = !notification.body.isEmpty
        let message = JSON([
            "topic": name, "title": hasBody ? notification.title : "Dayfold",
            "message": hasBody ? notification.body : notification.title,
            "actions": actions,
        ])
        _ = try send(message.text, to: server + query)
    }

    /// Returns the messages that the topic of the replies still has.
    func replies() throws(PlanError) -> [String] {
        let url = server + name + Self.replySuffix + "/raw" + (query.isEmpty ? "?" : query + "&") + "poll=1"
        return String(decoding: try send(nil, to: url), as: UTF8.self).words
    }

    private func send(_ body: String?, to url: String) throws(PlanError) -> [UInt8] {
        var request = HTTPRequest(url, sizeLimit: 1 << 20, seconds: Self.maxSeconds)
        request.body = body
        do throws(LibraryError) {
            let response = try request.perform(in: environment)
            guard response.status == 200 else { throw .failed("it answered with status \(response.status)") }
            return response.body
        } catch {
            guard case .failed(let reason) = error else { throw PlanError(error) }
            throw PlanError(
                "cannot use the ntfy server: \(reason)",
                help: .perform(.chooseNotifier, "check the network, or name another topic"))
        }
    }
}

/// The buttons that have been sent to a phone and not pressed yet. Each line has a code, an action, a time and a topic.
extension PlanService {
    private static let buttonLifetime = 24 * 3600
    private var buttonsFile: DeviceFile { store.deviceFile(named: "buttons") }

    /// Makes and remembers the buttons for a reminder's topic.
    func makePhoneButtons(for topic: String) throws -> [(label: String, code: String)] {
        let buttons = NtfyTopic.buttonActions.filter(ReminderAction.offered(for: topic).contains).map {
            (action: $0, code: Self.newSecret())
        }
        let lines = buttons.map { "\($0.code)\t\($0.action.rawValue)\t\(clock.instant)\t\(topic)" }
        try buttonsFile.withLock { try buttonsFile.write(lines: buttonsFile.readLines() + lines) }
        return buttons.map { ($0.action.label, $0.code) }
    }

    /// Carries out the buttons that have been pressed, and returns whether there were any. The server is asked only
    /// while a button is waiting.
    func answerPhoneButtons() throws -> Bool {
        guard !isDryRun, try buttonsFile.exists(),
            let topic = try NtfyTopic(command: ReminderNotifier(environment).command(), environment: environment)
        else { return false }
        let replies = try topic.replies()
        let pressed = try buttonsFile.withLock {
            let waiting = try buttonsFile.readLines().map { $0.split(separator: "\t", maxSplits: 3).map(String.init) }
                .filter { $0.count == 4 && Int($0[2]) ?? 0 > clock.instant - Self.buttonLifetime }
            try buttonsFile.write(lines: waiting.filter { !replies.contains($0[0]) }.map { $0.joined(separator: "\t") })
            return replies.removingDuplicates(by: \.self).compactMap { code in waiting.first { $0[0] == code } }
        }
        for button in pressed {
            // A failure has been shown as a notification, and must not stop the other buttons.
            _ = try? answerReminder(about: button[3], with: ReminderAction.parse(button[1]))
        }
        return !pressed.isEmpty
    }
}
