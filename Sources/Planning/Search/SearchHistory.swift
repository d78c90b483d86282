import PlanModel
import PlanStore
import UnicodeText

/// Something that was searched or filtered for on this device.
package struct PastSearch: Sendable, JSONValue {
    package enum Kind: String, Sendable { case search, list }

    package let kind: Kind
    package let text: String
    package let count: Int

    package var json: JSON { JSON(["command": kind.rawValue, "text": text, "count": count]) }
}

extension Planner {
    private static let searchesKept = 200
    private var searches: DeviceFile { store.deviceFile("searches") }

    /// The latest first.
    package var searchHistory: [PastSearch] {
        ((try? searches.read()) ?? []).compactMap { line in
            let parts = line.split(separator: "\t", maxSplits: 2).map(String.init)
            guard parts.count == 3, let kind = PastSearch.Kind(rawValue: parts[0]), let count = UInt32(parts[1]) else {
                return nil
            }
            return PastSearch(kind: kind, text: parts[2], count: Int(count))
        }
    }

    /// A history that cannot be kept is no reason to fail a search.
    package func record(_ kind: PastSearch.Kind, _ typed: String) {
        let (text, history) = (typed.oneLine, searchHistory)
        guard !text.isEmpty, text.utf8.count <= 1000 else { return }
        func isSame(_ past: PastSearch) -> Bool { past.kind == kind && past.text == text }
        let all =
            [PastSearch(kind: kind, text: text, count: (history.first(where: isSame)?.count ?? 0) + 1)]
            + history.filter { !isSame($0) }
        try? searches.write(all.prefix(Self.searchesKept).map { "\($0.kind.rawValue)\t\($0.count)\t\($0.text)" })
    }

    package func forgetSearches() throws(Refusal) {
        do { try searches.write([]) } catch { throw Refusal(deviceFile: error) }
    }
}

extension Plan {
    /// Ways to go on from `typed`: past searches, and then ends for its last word, each by how much it is used.
    package func completions(of typed: String, history: [PastSearch]) -> [String] {
        func byUse(_ words: [String]) -> [String] {
            let counts = Dictionary(words.map { ($0, 1) }, uniquingKeysWith: +)
            return counts.keys.sorted { (counts[$1] ?? 0, $0) < (counts[$0] ?? 0, $1) }
        }
        let lead = String(typed.reversed().drop { !$0.isWhitespace && $0 != "(" }.reversed())
        let word = String(typed.dropFirst(lead.count)).searchable
        let tags = byUse(book.tasks.flatMap(\.fields.tags).map(\.folded))
        let named = byUse(
            book.tasks.flatMap { [("project", $0.project), ("at", $0.fields.at)] }.compactMap { key, name in
                name.map { "\(key):" + ($0.contains(" ") ? "\"\($0)\"" : $0) }
            })
        let keyed = FilterTerms.keys.flatMap { key in
            word.contains(":") ? FilterTerms.values(of: key).map { "\(key):\($0)" } : [key + ":"]
        }
        let titled =
            word.count < 2 ? [] : byUse(book.tasks.flatMap { $0.title.folded.split { !$0.isLetter }.map(String.init) })
        let ends =
            settings.filters.map { "@" + $0.name } + tags.map { "#" + $0 } + named + keyed
            + (word.contains(":") ? tags.map { "tag:" + $0 } : []) + titled
        let past = history.sorted { $0.count > $1.count }.map(\.text).filter {
            $0.searchable.hasPrefix(typed.searchable)
        }
        var seen: Set<String> = []
        return (past + ends.filter { $0.searchable.hasPrefix(word) }.map { lead + $0 }).filter {
            seen.insert($0).inserted
        }
    }
}
