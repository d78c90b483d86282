import Foundation
import FuzzSubjects

// With no arguments, it lists the subjects. Else they are SUBJECT CORPUS, and libFuzzer's options.

typealias Arguments = UnsafeMutablePointer<UnsafeMutablePointer<CChar>?>

@_silgen_name("LLVMFuzzerRunDriver")
func runDriver(
    _ count: UnsafeMutablePointer<Int32>, _ arguments: UnsafeMutablePointer<Arguments>,
    _ test: @convention(c) (UnsafePointer<UInt8>?, Int) -> Int32
) -> Int32

enum Chosen {
    static let subject = CommandLine.arguments.dropFirst().first.flatMap(Subject.init(rawValue:))
}

@_cdecl("LLVMFuzzerTestOneInput")
public func test(_ start: UnsafePointer<UInt8>?, _ count: Int) -> Int32 {
    do { _ = try Chosen.subject?.check(Array(UnsafeBufferPointer(start: start, count: count))) } catch {
        FileHandle.standardError.write(Data("Broken law: \(error)\n".utf8))
        abort()
    }
    return 0
}

guard let subject = Chosen.subject, let corpus = CommandLine.arguments.dropFirst(2).first else {
    for subject in Subject.allCases { print(subject.rawValue) }
    exit(CommandLine.arguments.count == 1 ? 0 : 2)
}
// In place of a folder, one input is run again.
if (try? FileManager.default.contentsOfDirectory(atPath: corpus)) != nil {
    for (index, seed) in try subject.seeds().enumerated() {
        try Data(seed).write(to: URL(fileURLWithPath: "\(corpus)/seed-\(index)"))
    }
}
// libFuzzer passes over its first argument, which is now the subject.
var (count, arguments) = (CommandLine.argc - 1, CommandLine.unsafeArgv + 1)
exit(runDriver(&count, &arguments) { test($0, $1) })
