import DayfoldKit
import DayfoldModel
import DayfoldSupport

/// The possible completions of the word at the cursor.
struct CompletionResult {
    /// The shell completes `files` and `folders` itself. It adds no space after one of `stems`, such as `due:`.
    enum Kind: String { case words, stems, files, folders }

    var kind = Kind.words
    var candidates: [CompletionCandidate] = []
}

/// Completes the last word of a command line. It never writes, and it ignores a plan that cannot be read.
struct Completer {
    private let line: PartialCommandLine
    private let environment: ProcessEnvironment
    /// The arguments before the text that is being completed.
    private let arguments: Arguments
    /// The `--name=` at the start of the word, or an empty string.
    private let optionPrefix: String
    /// The rest of the word, with which every candidate must start.
    private let typedText: String

    init(_ line: PartialCommandLine, environment: ProcessEnvironment) {
        let optionName = String(line.currentWord.prefix { $0 != "=" })
        let argumentsWithOption = Arguments(unfinished: line.previousArguments + [optionName])
        let hasAttachedValue = optionName != line.currentWord && argumentsWithOption.optionAwaitingValue != nil
        self.line = line
        self.environment = environment
        arguments = hasAttachedValue ? argumentsWithOption : Arguments(unfinished: line.previousArguments)
        optionPrefix = hasAttachedValue ? optionName + "=" : ""
        typedText = String(line.currentWord.dropFirst(optionPrefix.count))
    }

    func complete() -> CompletionResult {
        guard !line.isRedirectTarget else { return CompletionResult(kind: .files) }
        var operands = arguments.operands
        let command = try? Command.takeCommand(from: &operands)
        let options = (command?.options ?? []) + Option.global
        if let name = arguments.optionAwaitingValue?.name {
            let option = options.first { $0.name == name }
            guard let placeholder = option?.placeholder else { return CompletionResult() }
            return result(from: ValueSource.all(for: placeholder, of: option, in: command ?? .today), after: operands)
        }
        if typedText.hasPrefix("-"), !arguments.hasEndedOptions {
            let usefulOptions = options.filter { $0.name != Option.dryRun.name || command?.writes == true }
            return result(matching: usefulOptions.map { CompletionCandidate("--" + $0.name, $0.help) })
        }
        if command?.name == Command.help.name { return result(matching: Self.commandNames(after: operands)) }
        let sources = command.map { operandSources(after: operands, in: $0) } ?? []
        return result(from: sources, after: operands, including: Self.commandNames(after: arguments.operands))
    }

    /// Returns the first words of all commands, or the second words that can follow one first word.
    private static func commandNames(after words: [String]) -> [CompletionCandidate] {
        if let parent = words.first {
            let subcommands = words.count == 1 ? Command.subcommands(of: parent) : []
            return subcommands.map { CompletionCandidate($0.name.words[1], $0.summary) }
        }
        return Command.all.map { command in
            let name = command.name.words[0]
            let detail = Command.named(name)?.summary ?? commandNames(after: [name]).map(\.word).joinedAsList()
            return CompletionCandidate(name, detail)
        }
    }

    /// Returns the sources of the next operand. A completed name is a single word, so the first word of a variadic
    /// operand is taken to be all of it, unless that operand is a list.
    private func operandSources(after operands: [String], in command: Command) -> [ValueSource] {
        func sources(for placeholder: String) -> [ValueSource] { ValueSource.all(for: placeholder, in: command) }
        // A command that takes several tasks also accepts --filter in their place.
        let takesSeveralTasks = command.options.contains(.filter)
        let position = operands.count + (takesSeveralTasks && arguments.has(.filter) ? 1 : 0)
        guard let variadicIndex = command.variadicOperandIndex, variadicIndex < position else {
            return command.operands.dropFirst(position).first.map(sources) ?? []
        }
        let following = command.operands.dropFirst(variadicIndex + 1)
        if !following.isEmpty {
            return following.flatMap(sources).filter { following.count == 1 || !$0.hasFixedWord(among: operands) }
        }
        let variadic = command.operands[variadicIndex]
        let isFreeText = ["FILTER", "TEXT"].contains(where: variadic.containsSubstring)
        let isList = takesSeveralTasks ? !arguments.has(.filter) : isFreeText
        return isList ? sources(for: variadic) : []
    }

    private func result(
        from sources: [ValueSource], after operands: [String], including extra: [CompletionCandidate] = []
    )
        -> CompletionResult
    {
        lazy var service = try? PlanService(folder: arguments[.dir], environment: environment)
        lazy var plan = try? service?.read()
        let firstOperand = operands.first ?? ""
        var candidates = extra
        for source in sources {
            switch source {
            case .files: return CompletionResult(kind: .files)
            case .folders: return CompletionResult(kind: .folders)
            case .devices:
                candidates += ((try? service?.accessList().devices) ?? []).map { CompletionCandidate($0.name) }
            case .calendars:
                candidates += ((try? service?.subscriptions()) ?? []).map { CompletionCandidate($0.name, $0.host) }
            case .words(let words): candidates += words.map { CompletionCandidate($0) }
            case .settingValues: candidates += CompletionCandidate.values(ofSetting: firstOperand)
            case .plan(let vocabulary):
                let names = plan?.completionCandidates(vocabulary, for: typedText, owner: firstOperand) ?? []
                let alreadyNamed = vocabulary == .tasks ? operands : []
                candidates += names.filter { !alreadyNamed.contains($0.word) && !looksLikeOption($0.word) }
            }
        }
        return result(matching: candidates)
    }

    /// Returns whether the word, if it were inserted here, could be parsed as an option.
    private func looksLikeOption(_ word: String) -> Bool {
        word.hasPrefix("-") && arguments.optionAwaitingValue == nil && !arguments.hasEndedOptions
    }

    /// Keeps the candidates that start with the typed text. A word with a control character is left out, because it
    /// cannot be put on a command line as it is.
    private func result(matching candidates: [CompletionCandidate]) -> CompletionResult {
        let matches = candidates.filter {
            $0.word.folded.hasPrefix(typedText.folded) && !$0.word.unicodeScalars.contains(where: \.isControl)
        }.removingDuplicates { $0.word }
        let isStem = matches.count == 1 && matches[0].word.hasSuffix(":")
        return CompletionResult(
            kind: isStem ? .stems : .words,
            candidates: matches.map { CompletionCandidate(optionPrefix + $0.word, $0.detail) })
    }
}
