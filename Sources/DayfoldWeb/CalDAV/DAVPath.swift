import DayfoldKit
import DayfoldModel
import DayfoldSupport

/// An address under `/dav/`.
enum DAVPath: Equatable {
    case root, principal, home
    case collection(String)
    case resource(String, in: String)

    private static let maxNameBytes = 255

    /// Takes a decoded path without its leading slash. A resource's name is all that follows its collection's.
    init?(_ path: String) {
        let (prefix, rest) = path.splitAtFirstSlash
        let (section, inSection) = rest.splitAtFirstSlash
        let (collection, name) = inSection.splitAtFirstSlash
        guard prefix == "dav", [collection, name].allSatisfy(Self.isValidName) else { return nil }
        switch section {
        case "" where inSection.isEmpty: self = .root
        case "principal" where inSection.isEmpty: self = .principal
        case "calendars" where inSection.isEmpty: self = .home
        case "calendars" where !collection.isEmpty:
            self = name.isEmpty ? .collection(collection) : .resource(name, in: collection)
        default: return nil
        }
    }

    /// Takes the text of an `href` or of a `Destination` header, which is a path or a whole URL.
    init?(href: String) {
        let text = href.oneLine
        self.init(String(percentEncoded: (text.hasPrefix("/") ? text : WebAddress(text)?.path ?? "").utf8.dropFirst()))
    }

    var href: XML { "<d:href>\(encoded)</d:href>" }

    func sibling(named name: String) -> DAVPath {
        if case .resource(_, let collection) = self { .resource(name, in: collection) } else { self }
    }

    private var encoded: String {
        switch self {
        case .root: "/dav/"
        case .principal: "/dav/principal/"
        case .home: "/dav/calendars/"
        case .collection(let name): "/dav/calendars/\(Self.encode(name))/"
        case .resource(let name, let collection): "/dav/calendars/\(Self.encode(collection))/\(Self.encode(name))"
        }
    }

    private static func encode(_ name: String) -> String {
        let isPlain = name.utf8.allSatisfy { $0.isLetter || $0.isDigit || $0.isOne(of: "-._") }
        return isPlain ? name : name.percentEncoding { $0.isOne(of: "@~") }
    }

    private static func isValidName(_ name: String) -> Bool {
        name.utf8.count <= maxNameBytes && !name.utf8.contains { $0 < .space } && name != "." && name != ".."
    }
}
