import DayfoldKit
import DayfoldModel
import DayfoldSupport

/// One input of a tool, from which both its schema and its validation follow.
struct Parameter: Sendable {
    enum Kind {
        case text, texts, flag, number
        case choice([String])
    }

    let name: String
    let kind: Kind
    let description: String
    private(set) var isRequired = false

    init(_ name: String, _ kind: Kind, _ description: String) {
        self.name = name
        self.kind = kind
        self.description = description
    }

    var required: Parameter {
        var parameter = self
        parameter.isRequired = true
        return parameter
    }

    var schema: JSON {
        let type =
            switch kind {
            case .text: JSON(["type": "string"])
            case .texts: JSON(["type": "array", "items": JSON(["type": "string"])])
            case .flag: JSON(["type": "boolean"])
            case .number: JSON(["type": "integer", "minimum": 0])
            case .choice(let words): JSON(["type": "string", "enum": words])
            }
        return type.adding(["description": description])
    }

    /// Returns what the parameter takes, if that is not this value.
    fileprivate func expectation(unmetBy value: JSONNode) -> String? {
        switch kind {
        // A number will do for an amount or an estimate.
        case .text: value.text == nil || value.flag != nil ? "a string" : nil
        case .texts:
            if case .array(let items) = value.value, items.count <= ToolArguments.maxItems,
                items.allSatisfy({ $0.string != nil })
            {
                nil
            } else {
                "an array of up to \(ToolArguments.maxItems) strings"
            }
        case .flag: value.flag == nil ? "true or false" : nil
        case .number: value.integer.flatMap(UInt32.init(exactly:)) == nil ? "a whole number, 0 or more" : nil
        case .choice(let words): words.contains(value.string ?? "") ? nil : words.joinedAsList()
        }
    }
}

/// The arguments of one call, which fit the tool's parameters. A null counts as left out.
struct ToolArguments {
    fileprivate static let maxItems = 100

    private let values: [String: JSONNode]

    init(_ object: JSONNode?, for parameters: [Parameter]) throws(PlanError) {
        switch object?.value {
        case nil, .null, .object: break
        default: throw PlanError("the arguments are not an object", help: "give each by its name")
        }
        values = Dictionary(object?.members.filter { !$0.value.isNull } ?? []) { _, last in last }
        let names = parameters.map(\.name)
        // A misspelt "dry_run" must not be ignored.
        if let unknown = values.keys.filter({ !names.contains($0) }).min() {
            throw PlanError(
                "this tool has no parameter \(unknown.quoted)",
                help: unknown.suggestion(from: names, else: "use \(names.joinedAsList())"))
        }
        for parameter in parameters {
            let value = values[parameter.name]
            if let expected = value.flatMap(parameter.expectation) {
                throw PlanError("\(parameter.name.quoted) has the wrong kind of value", help: "give \(expected)")
            }
            if parameter.isRequired, value?.summary.isEmpty != false {
                throw PlanError("\(parameter.name.quoted) is missing", help: "give it: \(parameter.description)")
            }
        }
    }

    subscript(name: String) -> String? { values[name]?.text }

    /// Returns a text, which is empty if it was left out.
    func text(_ name: String) -> String { self[name] ?? "" }
    func texts(_ name: String) -> [String] { values[name]?.items.compactMap(\.string) ?? [] }
    func isSet(_ name: String) -> Bool { values[name]?.flag == true }
    func number(_ name: String) -> Int? { values[name]?.integer }
    func day(_ name: String = "day") -> DayInput? { self[name].map(DayInput.phrase) }
}

extension JSONNode {
    fileprivate var flag: Bool? { string == nil ? text.flatMap(Bool.init) : nil }
}
