import DayfoldModel
import DayfoldSupport
import DayfoldSystem

/// Turns a short recording into a line for quick add. It runs whisper.cpp's program on this machine, so nothing is sent
/// anywhere.
package struct SpeechTranscriber: Sendable {
    package static let maxAudioBytes = 10 << 20
    /// The seconds after which a recording ends by itself.
    package static let maxSeconds = 30
    /// Whisper imitates the style of its prompt, which here has digits for times and a plain sentence for each task.
    private static let prompt =
        "Call Sam on Monday at 3:30 pm, high priority. Pay the rent by 5 March. Buy milk at 9 am."
    private static let program = "whisper-cli"

    private let environment: ProcessEnvironment

    package init(_ environment: ProcessEnvironment) {
        self.environment = environment
    }

    /// Reads a recording from a file. A relative path starts at the working folder.
    package func audio(at path: String) throws(PlanError) -> [UInt8] {
        let help = "name a WAV, MP3, FLAC or Ogg Vorbis file of up to \(Self.maxAudioBytes >> 20) MB"
        let bytes: [UInt8]?
        do {
            bytes = try LocalFiles().read(FilePath.join(environment.workingFolder, path), limit: Self.maxAudioBytes)
        } catch {
            throw PlanError("cannot read \(path): \(error.reason)", help: help)
        }
        guard let bytes else { throw PlanError("there is no file \(path)", help: help) }
        return bytes
    }

    /// Records from the default microphone until the speaker pauses, and returns a WAV file.
    package func listen() throws(PlanError) -> [UInt8] {
        // The recording starts with the first sound, and ends after a second and a half of silence.
        let effects = ["silence", "1", "0.05", "1%", "1", "1.5", "1%", "trim", "0", "\(Self.maxSeconds)"]
        let format = ["-q", "-r", "16000", "-c", "1", "-b", "16", "-t", "wav", "-"]
        guard let result = try? environment.capture(["rec"] + format + effects, nil) else {
            throw PlanError(
                "listening needs the program rec, which was not found",
                help: "install it; Debian and Homebrew call it sox")
        }
        guard result.exitCode == 0 else {
            throw PlanError("cannot record: \(Self.lastLine(of: result.errors))", help: "check the microphone")
        }
        return result.output
    }

    /// Throws unless the program and a model are there, so that nobody speaks in vain.
    package func requireInstallation() throws(PlanError) {
        _ = try run(["--help"], input: nil)
        _ = try modelPath()
    }

    /// Returns what was said, as quick add expects it.
    package func transcribe(_ audio: [UInt8]) throws(PlanError) -> String {
        try requireInstallation()
        let options = [
            "--model", try modelPath(), "--language", "en", "--prompt", Self.prompt, "--no-timestamps", "--no-prints",
            "--duration", "\(Self.maxSeconds * 1000)", "--output-txt", "--output-file", "-", "--file", "-",
        ]
        let result = try run(options, input: audio)
        let line = String(transcript: String(decoding: result.output, as: UTF8.self))
        guard result.exitCode == 0, !line.isEmpty else {
            let reason = Self.lastLine(of: result.errors)
            let hasFailed = result.exitCode != 0 || reason.hasPrefix("error")
            throw hasFailed
                ? PlanError(
                    "\(Self.program) failed: \(reason)",
                    help: "it reads WAV, MP3, FLAC and Ogg Vorbis, with a ggml model")
                : PlanError("no words were heard", help: "try again, closer to the microphone")
        }
        return line
    }

    private func run(_ arguments: [String], input: [UInt8]?) throws(PlanError) -> ProcessEnvironment.CapturedOutput {
        guard let result = try? environment.capture([Self.program] + arguments, input) else {
            throw PlanError(
                "speech needs the program \(Self.program), which was not found",
                help: "install whisper.cpp; Homebrew calls it whisper-cpp, and conda-forge and Debian whisper.cpp")
        }
        return result
    }

    /// The model belongs to this machine, so it is no setting of the plan.
    private func modelPath() throws(PlanError) -> String {
        let dataFolder =
            environment.nonEmptyVariable("XDG_DATA_HOME") ?? (environment.nonEmptyVariable("HOME") ?? "")
            + "/.local/share"
        let path = FilePath.join(
            environment.workingFolder,
            environment.nonEmptyVariable("DAYFOLD_SPEECH_MODEL") ?? dataFolder + "/dayfold/speech-model.bin")
        guard (try? LocalFiles().status(of: path)) != nil else {
            throw PlanError(
                "speech needs a model, and there is none at \(path)",
                help: "save a model of whisper.cpp there, such as ggml-base.en.bin",
                "or name one in DAYFOLD_SPEECH_MODEL; whisper.cpp's README says where to download them")
        }
        return path
    }

    private static func lastLine(of bytes: [UInt8]) -> String {
        String(decoding: bytes.split(separator: UInt8(ascii: "\n")).last?.suffix(200) ?? [], as: UTF8.self).oneLine
    }
}

extension String {
    /// Removes what Whisper adds to speech: notes such as `[BLANK_AUDIO]`, and the punctuation of whole sentences.
    fileprivate init(transcript: String) {
        var depth = 0
        let spoken = transcript.filter { character in
            if "[(".contains(character) { depth += 1 }
            defer { if "])".contains(character) { depth = Swift.max(depth - 1, 0) } }
            return depth == 0
        }
        var words = spoken.oneLine.words
        if let last = words.popLast() {
            let bare = String(last.reversed().drop { ".!?".contains($0) }.reversed())
            if !bare.isEmpty { words.append(bare) }
        }
        self = words.joined(separator: " ")
    }
}

extension PlanService {
    package var speechTranscriber: SpeechTranscriber { SpeechTranscriber(environment) }
}
