// swift-tools-version: 6.2
import PackageDescription

let strict: [SwiftSetting] = [.treatAllWarnings(as: .error)]

func module(_ name: String, uses dependencies: [Target.Dependency] = []) -> Target {
    .target(name: name, dependencies: dependencies, swiftSettings: strict)
}

let package = Package(
    name: "dayfold",
    platforms: [.macOS(.v15)],
    targets: [
        .systemLibrary(name: "CYAML", pkgConfig: "yaml-0.1", providers: [.apt(["libyaml-dev"]), .brew(["libyaml"])]),
        .systemLibrary(
            name: "CUTF8Proc", pkgConfig: "libutf8proc", providers: [.apt(["libutf8proc-dev"]), .brew(["utf8proc"])]),
        .target(name: "CPlatform"),

        module("PlanModel"),
        module("UnicodeText", uses: ["CUTF8Proc"]),
        module("PlanText", uses: ["PlanModel", "UnicodeText", "CYAML"]),
        module("Libc", uses: ["CPlatform"]),
        module("Platform", uses: ["Libc"]),
        module("PlanStore", uses: ["Platform"]),
        module("Planning", uses: ["PlanModel", "PlanText", "PlanStore", "Platform", "UnicodeText"]),
        module("Terminal", uses: ["Planning", "PlanModel", "Platform", "UnicodeText"]),
        .executableTarget(name: "dayfold", dependencies: ["Terminal", "Platform"], swiftSettings: strict),
    ],
    swiftLanguageModes: [.v6]
)
