import Foundation
import TestSupport
import Testing

/// SwiftPM lets an undeclared import through, so the import lines are checked here.
@Suite struct ArchitectureTests {
    private static let values: Set = ["DayfoldModel", "DayfoldSupport"]
    private static let frontEnd = values.union(["DayfoldKit"])
    private static let allowed: [String: Set<String>] = [
        "Libc": ["CPlatform", "Darwin", "Glibc"],
        "DayfoldModel": ["Synchronization"],
        "DayfoldSupport": ["DayfoldModel", "CURIParser", "CUTF8Proc", "CYAJL"],
        "DayfoldLanguage": values,
        "DayfoldFormat": values.union(["DayfoldLanguage", "CYAML"]),
        "DayfoldSystem": ["DayfoldSupport", "Libc", "CCurl", "CGnuTLS", "CQREncode", "CTerminal", "Synchronization"],
        "DayfoldStore": values.union(["DayfoldFormat", "DayfoldLanguage", "DayfoldSystem", "Synchronization"]),
        "DayfoldInterop": values.union([
            "DayfoldLanguage", "CCSV", "CExpat", "CIconv", "CMinizip", "CSQLite", "Synchronization",
        ]),
        "DayfoldKit": values.union([
            "DayfoldFormat", "DayfoldInterop", "DayfoldLanguage", "DayfoldStore", "DayfoldSystem", "Synchronization",
        ]),
        "DayfoldCLI": frontEnd,
        "DayfoldWeb": frontEnd.union(["CExpat", "CMarkGFM", "CMicroHTTPD", "CWebAssets", "Synchronization"]),
        "DayfoldLSP": frontEnd,
        "DayfoldMCP": frontEnd,
        "dayfold": ["DayfoldCLI", "DayfoldLSP", "DayfoldMCP", "DayfoldSupport", "DayfoldSystem", "DayfoldWeb"],
    ]

    @Test func importsRunOneWay() throws {
        var imports: [String: Set<String>] = [:]
        for (path, source) in try sources() {
            let modules = source.matches(of: /(?m)^\s*(?:[@\w]+ )?import (?:[a-z]+ )?(\w+)/).map { String($0.1) }
            imports[String(path.prefix { $0 != "/" }), default: []].formUnion(modules)
        }
        #expect(Set(imports.keys) == Set(Self.allowed.keys))
        #expect(imports.filter { !$0.value.isSubset(of: Self.allowed[$0.key] ?? []) } == [:])
    }

    @Test func onlyTheLibraryHasPublicDeclarationsAndEachIsDocumented() throws {
        var wrong: [String] = []
        for (path, source) in try sources() {
            let isLibrary = path.hasPrefix("DayfoldKit/") || path.hasPrefix("DayfoldModel/")
            let lines = source.components(separatedBy: "\n").filter { !$0.contains(#/^\s*@\w+$/#) }
            for (previous, line) in zip([""] + lines, lines) where line.contains(#/^\s*(@\w+ )*public\b/#) {
                if !isLibrary || !previous.drop(while: \.isWhitespace).hasPrefix("///") {
                    wrong.append("\(path): \(line)")
                }
            }
        }
        #expect(wrong == [])
    }

    private func sources() throws -> [(path: String, text: String)] {
        let paths = try FileManager.default.subpathsOfDirectory(atPath: repository + "/Sources")
        return try paths.filter { $0.hasSuffix(".swift") }.map {
            ($0, try String(contentsOfFile: repository + "/Sources/" + $0, encoding: .utf8))
        }
    }
}
