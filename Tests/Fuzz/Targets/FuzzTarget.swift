/// A part of Dayfold that the fuzzer tests, by checking properties that must hold for any input.
/// Rejecting an input violates no property.
package enum FuzzTarget: String, CaseIterable, Sendable {
    case markdown, yaml
    case quickAdd = "quick-add"
    case repeats, filter
    case mergeMarkdown = "merge-markdown"
    case mergeYAML = "merge-yaml"
    case todoTxt = "todo-txt"
    case outline, org, timewarrior, csv, taskwarrior, json, icalendar, loop, harsh, nonzero, health, zip
    case calendar, zone, lsp, mcp, plan, page
    case loopDatabase = "loop-db"
    case calDAVXML = "caldav-xml"
    case calDAVObject = "caldav-object"

    /// Checks the properties, and throws a `PropertyViolation` if one fails.
    /// Returns whether Dayfold accepted the input.
    package func check(_ input: [UInt8]) throws -> Bool {
        switch self {
        case .markdown: try MarkdownProperties.check(input)
        case .yaml: try YAMLProperties.check(input)
        case .quickAdd: try PhraseProperties.checkQuickAdd(input.text)
        case .repeats: try PhraseProperties.checkRepeat(input.text)
        case .filter: try PhraseProperties.checkFilter(input.text)
        case .mergeMarkdown: try MergeProperties.checkMarkdown(input.parts)
        case .mergeYAML: try MergeProperties.checkYAML(input.parts)
        case .todoTxt: try ImportProperties.check(input, named: "todo.txt")
        case .outline: try ImportProperties.check(input, named: "2026_12_20.md")
        case .org: try ImportProperties.check(input, named: "notes.org")
        case .timewarrior: try ImportProperties.check(input, named: "2026-12.data")
        case .csv: try ImportProperties.check(input, named: "table.csv")
        case .taskwarrior, .json, .nonzero: try ImportProperties.check(input, named: "export.json")
        case .icalendar: try ImportProperties.check(input, named: "calendar.ics")
        case .loop:
            try ImportProperties.check(input, named: "Habits.csv", "001 A/Checkmarks.csv", "002 B/Checkmarks.csv")
        case .loopDatabase: try ImportProperties.check(input, named: "backup.db")
        case .harsh: try ImportProperties.check(input, named: "habits", "log")
        case .health: try ImportProperties.check(input, named: "export.xml")
        case .zip: try ImportProperties.checkArchive(input)
        case .calendar: try TimeProperties.checkCalendar(input)
        case .zone: try TimeProperties.checkZone(input)
        case .mcp: try ProgramProperties.checkAssistantServer(input)
        case .lsp: try ProgramProperties.checkLanguageServer(input)
        case .plan: try ProgramProperties.checkPlan(input.parts)
        case .page: try PageProperties.check(input)
        case .calDAVXML: try CalDAVProperties.checkXML(input)
        case .calDAVObject: try CalDAVProperties.checkObjects(input.parts)
        }
    }
}
