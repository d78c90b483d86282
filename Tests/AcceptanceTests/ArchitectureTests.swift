import Foundation
import TestSupport
import Testing

/// SwiftPM lets an undeclared import through, so the import lines are checked here.
@Suite struct ArchitectureTests {
    private static let allowed: [String: Set<String>] = [
        "PlanModel": [],
        "UnicodeText": ["CUTF8Proc"],
        "PlanText": ["PlanModel", "UnicodeText", "CYAML"],
        "Libc": ["CPlatform", "Darwin", "Glibc"],
        "Platform": ["Libc"],
        "PlanStore": ["Platform"],
        "Planning": ["PlanModel", "PlanText", "PlanStore", "Platform", "UnicodeText"],
        "Terminal": ["Planning", "PlanModel", "Platform", "UnicodeText"],
        "dayfold": ["Terminal", "Platform"],
    ]

    @Test func importsRunOneWay() throws {
        var imports: [String: Set<String>] = [:]
        for path in try FileManager.default.subpathsOfDirectory(atPath: repository + "/Sources")
        where path.hasSuffix(".swift") {
            let source = try String(contentsOfFile: repository + "/Sources/" + path, encoding: .utf8)
            let modules = source.matches(of: /(?m)^\s*(?:[@\w]+ )?import (?:[a-z]+ )?(\w+)/).map { String($0.1) }
            imports[String(path.prefix { $0 != "/" }), default: []].formUnion(modules)
        }
        #expect(imports == Self.allowed)
    }
}
