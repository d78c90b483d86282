// swift-tools-version: 6.3
import PackageDescription

/// With `MemberImportVisibility`, a file can use only the modules that it imports, so its import lines tell the truth.
let strict: [SwiftSetting] = [.treatAllWarnings(as: .error), .enableUpcomingFeature("MemberImportVisibility")]

#if os(Linux)
    // These two pkg-config files have flags that SwiftPM warns about, and the headers are on the default path anyway.
    let (utf8procConfig, cursesConfig): (String?, String?) = (nil, nil)
#else
    let (utf8procConfig, cursesConfig): (String?, String?) = ("libutf8proc", "ncursesw")
#endif

func module(_ name: String, uses dependencies: [Target.Dependency] = []) -> Target {
    .target(name: name, dependencies: dependencies, swiftSettings: strict)
}

func library(_ name: String, pkgConfig: String?, apt: String, brew: String) -> Target {
    .systemLibrary(name: name, pkgConfig: pkgConfig, providers: [.apt([apt]), .brew([brew])])
}

func tests(of name: String, using others: [Target.Dependency] = []) -> Target {
    .testTarget(name: name + "Tests", dependencies: [.byName(name: name), "TestSupport"] + others)
}

let cTargets: [Target] = [
    library("CYAML", pkgConfig: "yaml-0.1", apt: "libyaml-dev", brew: "libyaml"),
    library("CUTF8Proc", pkgConfig: utf8procConfig, apt: "libutf8proc-dev", brew: "utf8proc"),
    library("CSQLite", pkgConfig: "sqlite3", apt: "libsqlite3-dev", brew: "sqlite"),
    library("CExpat", pkgConfig: "expat", apt: "libexpat1-dev", brew: "expat"),
    library("CYAJL", pkgConfig: "yajl", apt: "libyajl-dev", brew: "yajl"),
    // libcsv has no pkg-config file.
    library("CCSV", pkgConfig: nil, apt: "libcsv-dev", brew: "libcsv"),
    library("CURIParser", pkgConfig: "liburiparser", apt: "liburiparser-dev", brew: "uriparser"),
    .systemLibrary(name: "CIconv"),
    library("CMinizip", pkgConfig: "minizip", apt: "libminizip-dev", brew: "minizip"),
    library("CMicroHTTPD", pkgConfig: "libmicrohttpd", apt: "libmicrohttpd-dev", brew: "libmicrohttpd"),
    library("CGnuTLS", pkgConfig: "gnutls", apt: "libgnutls28-dev", brew: "gnutls"),
    library("CCurl", pkgConfig: "libcurl", apt: "libcurl4-openssl-dev", brew: "curl"),
    library("CQREncode", pkgConfig: "libqrencode", apt: "libqrencode-dev", brew: "qrencode"),
    library("CMarkGFM", pkgConfig: "libcmark-gfm", apt: "libcmark-gfm-extensions-dev", brew: "cmark-gfm"),
    library("CCurses", pkgConfig: cursesConfig, apt: "libncurses-dev", brew: "ncurses"),
    library("CXXHash", pkgConfig: "libxxhash", apt: "libxxhash-dev", brew: "xxhash"),
    .target(name: "CWebAssets", exclude: ["Assets"], cSettings: [.treatAllWarnings(as: .error)]),
    .target(name: "CTerminal", dependencies: ["CCurses"], cSettings: [.treatAllWarnings(as: .error)]),
    .target(name: "CPlatform", dependencies: ["CXXHash"], cSettings: [.treatAllWarnings(as: .error)]),
]

/// docs/development/architecture.md describes these modules, which are listed from the bottom up.
let modules: [Target] = [
    module("Libc", uses: ["CPlatform"]),
    module("DayfoldModel"),
    module("DayfoldSupport", uses: ["DayfoldModel", "CURIParser", "CUTF8Proc", "CYAJL"]),
    module("DayfoldLanguage", uses: ["DayfoldModel", "DayfoldSupport"]),
    module("DayfoldFormat", uses: ["DayfoldLanguage", "DayfoldModel", "DayfoldSupport", "CYAML"]),
    module("DayfoldSystem", uses: ["DayfoldSupport", "Libc", "CCurl", "CGnuTLS", "CQREncode", "CTerminal"]),
    module("DayfoldStore", uses: ["DayfoldFormat", "DayfoldModel", "DayfoldSupport", "DayfoldSystem"]),
    .target(
        name: "DayfoldInterop",
        dependencies: [
            "DayfoldLanguage", "DayfoldModel", "DayfoldSupport", "CCSV", "CExpat", "CIconv", "CMinizip", "CSQLite",
        ], swiftSettings: strict, linkerSettings: [.linkedLibrary("iconv", .when(platforms: [.macOS]))]),
    module(
        "DayfoldKit",
        uses: [
            "DayfoldFormat", "DayfoldInterop", "DayfoldLanguage", "DayfoldModel", "DayfoldStore", "DayfoldSupport",
            "DayfoldSystem",
        ]),
    module("DayfoldCLI", uses: ["DayfoldKit", "DayfoldModel", "DayfoldSupport"]),
    module(
        "DayfoldWeb",
        uses: ["DayfoldKit", "DayfoldModel", "DayfoldSupport", "CExpat", "CMicroHTTPD", "CMarkGFM", "CWebAssets"]),
    module("DayfoldLSP", uses: ["DayfoldKit", "DayfoldModel", "DayfoldSupport"]),
    module("DayfoldMCP", uses: ["DayfoldKit", "DayfoldModel", "DayfoldSupport"]),
    .executableTarget(
        name: "dayfold", dependencies: ["DayfoldCLI", "DayfoldWeb", "DayfoldLSP", "DayfoldMCP", "DayfoldSystem"],
        swiftSettings: strict),
    // Without package access, the example can use only what any other program could.
    .executableTarget(
        name: "library-example", dependencies: ["DayfoldKit"], path: "examples/library", packageAccess: false),
]

let testTargets: [Target] = [
    .target(name: "TestSupport", dependencies: ["DayfoldLanguage", "DayfoldSystem"], path: "Tests/Support"),
    .target(name: "CommandSupport", dependencies: ["DayfoldCLI", "TestSupport"], path: "Tests/CommandSupport"),
    .target(
        name: "FuzzTargets", dependencies: ["CommandSupport", "DayfoldLSP", "DayfoldMCP", "DayfoldWeb"],
        path: "Tests/Fuzz/Targets"),
    tests(of: "DayfoldModel"),
    tests(of: "DayfoldSupport"),
    tests(of: "DayfoldLanguage"),
    tests(of: "DayfoldFormat", using: ["DayfoldStore"]),
    tests(of: "DayfoldSystem"),
    tests(of: "DayfoldStore"),
    tests(of: "DayfoldInterop", using: ["CommandSupport"]),
    tests(of: "DayfoldKit"),
    tests(of: "DayfoldCLI", using: ["CommandSupport"]),
    tests(of: "DayfoldWeb", using: ["CommandSupport"]),
    tests(of: "DayfoldLSP", using: ["CommandSupport"]),
    tests(of: "DayfoldMCP", using: ["CommandSupport"]),
    .testTarget(name: "ScenarioTests", dependencies: ["CommandSupport"]),
    .testTarget(name: "BadInputTests", dependencies: ["FuzzTargets"]),
    .testTarget(name: "AcceptanceTests", dependencies: ["TestSupport"], exclude: ["Transcripts"]),
]

// SwiftPM recompiles a target only when a direct dependency changes. Tests use the lower modules too, and would crash
// after a change to the layout of a type there, so each of them depends directly on everything below it.
@MainActor func namesOfModules(below target: Target) -> Set<String> {
    let direct = (modules + testTargets).filter { other in
        target.dependencies.contains { if case .byNameItem(other.name, _) = $0 { true } else { false } }
    }
    return Set(direct.flatMap { [$0.name] + namesOfModules(below: $0) })
}
for target in testTargets { target.dependencies = namesOfModules(below: target).sorted().map { .byName(name: $0) } }

let package = Package(
    name: "dayfold",
    platforms: [.macOS(.v15)],
    products: [
        .executable(name: "dayfold", targets: ["dayfold"]),
        .library(name: "DayfoldKit", targets: ["DayfoldKit"]),
    ],
    targets: cTargets + modules + testTargets,
    swiftLanguageModes: [.v6]
)

// The fuzzer links only with libFuzzer, which Tests/Fuzz/run asks for.
if Context.environment["DAYFOLD_FUZZER"] != nil {
    package.targets.append(.executableTarget(name: "fuzzer", dependencies: ["FuzzTargets"], path: "Tests/Fuzz/Fuzzer"))
}
