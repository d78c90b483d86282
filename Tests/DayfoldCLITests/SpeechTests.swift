import CommandSupport
import DayfoldCLI
import DayfoldSupport
import Synchronization
import TestSupport
import Testing

/// Tests the path from a recording to a task. A stand-in for whisper.cpp "hears" the bytes of the recording.
@Suite struct SpeechTests {
    private let plan: Sandbox

    init() throws {
        plan = try Sandbox()
        try plan.scratch.write(".local/share/dayfold/speech-model.bin", "model")
        try plan.scratch.write("clip.wav", " Call Sam tomorrow at 2 p.m., urgent. [BLANK_AUDIO]\n")
    }

    /// Returns the exit code and standard error.
    private func add(_ arguments: String..., answering answer: String? = nil, without missing: String = "") -> (
        code: Int, errors: String
    ) {
        let errors = Mutex("")
        var environment = plan.environment(errors: { text in
            errors.withLock { $0 += text }
            return true
        })
        environment.capture = { command, input throws(SystemError) in
            guard command[0] != missing else { throw SystemError(.notFound, path: missing, reason: "not found") }
            return .init(exitCode: 0, output: command[0] == "rec" ? Array("Buy milk.".utf8) : input ?? [], errors: [])
        }
        if let answer { environment.readTerminalLine = { answer } }
        let code = CommandLineProgram(environment: environment).run(["add"] + arguments)
        return (code, errors.withLock { $0 })
    }

    @Test func theReadingIsShownAndAddedOnlyAfterAYes() throws {
        let refused = add("--audio", "clip.wav", answering: "n")
        #expect(refused.code == 1 && refused.errors.contains("at 2 p.m.") && refused.errors.contains("→ 14:00"))
        #expect(add("--audio", "clip.wav").errors.contains("run it again with --yes") && plan.files.isEmpty)
        #expect(add("--audio", "clip.wav", answering: "y").code == 0)
        #expect(try plan.tasks("title", "day", "start", "priority") == ["Call Sam|2026-12-26|14:00|high"])
    }

    @Test func typedWordsFollowThoseFromTheMicrophone() throws {
        #expect(add("--listen", "#shop", "--yes").code == 0)
        #expect(plan.files.values.joined().contains("- [ ] Buy milk #shop"))
    }

    @Test func whatIsMissingIsNamed() throws {
        #expect(add("--listen", without: "whisper-cli").errors.contains("install whisper.cpp"))
        #expect(add("--listen", without: "rec").errors.contains("call it sox"))
        #expect(add("--audio", "other.wav").errors.contains("there is no file other.wav"))
        try plan.scratch.write("clip.wav", "[BLANK_AUDIO]")
        #expect(add("--audio", "clip.wav").errors.contains("no words were heard"))
        plan.variables["DAYFOLD_SPEECH_MODEL"] = "/nowhere.bin"
        #expect(add("--audio", "clip.wav").errors.contains("there is none at /nowhere.bin"))
    }
}
