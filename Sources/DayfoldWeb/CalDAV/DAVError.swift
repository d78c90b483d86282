import DayfoldKit
import DayfoldModel

/// A refusal in the form that WebDAV gives it: a status, and perhaps the name of the condition that the request broke.
struct DAVError: Error {
    let status: Int
    let message: String
    var condition: XML = ""

    init(_ status: Int, _ message: String, condition: XML = "") {
        self.status = status
        self.message = message
        self.condition = condition
    }

    /// Words any error of a request about `path`.
    init(_ error: any Error, at path: DAVPath) {
        guard let refusal = error as? CalendarRefusal else {
            self = error as? DAVError ?? DAVError(503, PlanError(explaining: error).description)
            return
        }
        self =
            switch refusal {
            case .notFound: .notFound
            case .noCollection: DAVError(409, "this list does not exist")
            case .alreadyExists: DAVError(405, "this exists already", condition: "<d:resource-must-be-null/>")
            case .preconditionFailed: DAVError(412, "the plan has another version of this; fetch it again")
            case .uidConflict(let name):
                DAVError(
                    409, "a UID belongs to one resource",
                    condition: "<c:no-uid-conflict>\(path.sibling(named: name).href)</c:no-uid-conflict>")
            case .unsupportedComponent:
                DAVError(
                    403, "this list does not take that kind of entry", condition: "<c:supported-calendar-component/>")
            case .invalidObject(let reason): DAVError(400, reason.description, condition: "<c:valid-calendar-data/>")
            case .invalidSyncToken: DAVError(403, "this sync token is unknown", condition: "<d:valid-sync-token/>")
            case .forbidden(let reason): DAVError(403, reason.description)
            }
    }

    static let notFound = DAVError(404, "there is nothing at this address")

    var response: Response {
        Response(
            status, xml: .document("error", "\(condition)<d:responsedescription>\(message)</d:responsedescription>"))
    }
}

extension Response {
    init(_ status: Int, xml: XML) { self.init(status, type: "application/xml; charset=utf-8", xml.bytes) }
}
