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
        .target(name: "CPlatform", cSettings: [.treatAllWarnings(as: .error)]),

        module("PlanModel"),
        module("UnicodeText", uses: ["CUTF8Proc"]),
        module("PlanText", uses: ["PlanModel", "UnicodeText", "CYAML"]),
        module("Libc", uses: ["CPlatform"]),
        module("Platform", uses: ["Libc"]),
        module("PlanStore", uses: ["Platform"]),
        module("Planning", uses: ["PlanModel", "PlanText", "PlanStore", "Platform", "UnicodeText"]),
        module("Terminal", uses: ["Planning", "PlanModel", "Platform", "UnicodeText"]),
        .executableTarget(name: "dayfold", dependencies: ["Terminal", "Platform"], swiftSettings: strict),

        .target(name: "TestSupport", dependencies: ["Terminal", "Platform", "PlanModel"], path: "Tests/Support"),
        tests(of: "PlanModel"),
        tests(of: "PlanText"),
        tests(of: "Platform"),
        tests(of: "PlanStore"),
        tests(of: "Planning"),
        tests(of: "Terminal"),
        .testTarget(name: "AcceptanceTests", dependencies: ["TestSupport"], exclude: ["Transcripts"]),
    ],
    swiftLanguageModes: [.v6]
)
