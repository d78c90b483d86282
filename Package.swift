// swift-tools-version: 6.2
import PackageDescription

let strict: [SwiftSetting] = [.treatAllWarnings(as: .error)]

#if os(Linux)
    // Debian's file for it has a flag that SwiftPM warns of on every build, and its header is on the default path.
    let utf8procConfig: String? = nil
#else
    let utf8procConfig: String? = "libutf8proc"
#endif

func module(_ name: String, uses dependencies: [Target.Dependency] = []) -> Target {
    .target(name: name, dependencies: dependencies, swiftSettings: strict)
}

/// One whose header is on the default path, and which links without its pkg-config file's other libraries.
func system(_ name: String, apt: String, brew: String) -> Target {
    .systemLibrary(name: name, providers: [.apt([apt]), .brew([brew])])
}

func tests(of name: String) -> Target {
    .testTarget(name: name + "Tests", dependencies: [.target(name: name), "TestSupport"])
}

let package = Package(
    name: "dayfold",
    platforms: [.macOS(.v15)],
    targets: [
        .systemLibrary(name: "CYAML", pkgConfig: "yaml-0.1", providers: [.apt(["libyaml-dev"]), .brew(["libyaml"])]),
        .systemLibrary(
            name: "CUTF8Proc", pkgConfig: utf8procConfig, providers: [.apt(["libutf8proc-dev"]), .brew(["utf8proc"])]),
        system("CICal", apt: "libical-dev", brew: "libical"),
        system("CExpat", apt: "libexpat1-dev", brew: "expat"),
        system("CMinizip", apt: "libminizip-dev", brew: "minizip"),
        system("CMicroHTTPD", apt: "libmicrohttpd-dev", brew: "libmicrohttpd"),
        system("CMarkGFM", apt: "libcmark-gfm-extensions-dev", brew: "cmark-gfm"),
        .target(name: "CWebAssets", exclude: ["Assets"], cSettings: [.treatAllWarnings(as: .error)]),
        .target(name: "CPlatform", cSettings: [.treatAllWarnings(as: .error)]),

        module("PlanModel"),
        module("UnicodeText", uses: ["CUTF8Proc"]),
        module("PlanText", uses: ["PlanModel", "UnicodeText", "CYAML"]),
        module("Libc", uses: ["CPlatform"]),
        module("Platform", uses: ["Libc"]),
        module("PlanStore", uses: ["Platform"]),
        module("Exchange", uses: ["PlanModel", "UnicodeText", "CICal", "CExpat", "CMinizip"]),
        module("Planning", uses: ["Exchange", "PlanModel", "PlanText", "PlanStore", "Platform", "UnicodeText"]),
        module("Terminal", uses: ["Planning", "PlanModel", "Platform", "UnicodeText"]),
        module(
            "Web", uses: ["Planning", "PlanModel", "Platform", "UnicodeText", "CMicroHTTPD", "CMarkGFM", "CWebAssets"]),
        module("LanguageServer", uses: ["Planning", "PlanModel", "Platform"]),
        .executableTarget(
            name: "dayfold", dependencies: ["Terminal", "Web", "LanguageServer", "Platform"], swiftSettings: strict),

        .target(name: "TestSupport", dependencies: ["Terminal", "Platform", "PlanModel"], path: "Tests/Support"),
        .target(
            name: "FuzzSubjects",
            dependencies: [
                "TestSupport", "LanguageServer", "Planning", "Exchange", "PlanText", "PlanModel", "Platform",
            ],
            path: "Tests/Fuzz/Subjects"),
        .testTarget(name: "BadInputTests", dependencies: ["FuzzSubjects", "TestSupport"]),
        tests(of: "PlanModel"),
        tests(of: "PlanText"),
        tests(of: "Platform"),
        tests(of: "PlanStore"),
        tests(of: "Planning"),
        tests(of: "Terminal"),
        tests(of: "Exchange"),
        tests(of: "Web"),
        tests(of: "LanguageServer"),
        .testTarget(name: "AcceptanceTests", dependencies: ["TestSupport"], exclude: ["Transcripts"]),
    ],
    swiftLanguageModes: [.v6]
)

// It links only with libFuzzer, which Tests/Fuzz/run asks for.
if Context.environment["DAYFOLD_FUZZER"] != nil {
    package.targets.append(.executableTarget(name: "fuzzer", dependencies: ["FuzzSubjects"], path: "Tests/Fuzz/Fuzzer"))
}
