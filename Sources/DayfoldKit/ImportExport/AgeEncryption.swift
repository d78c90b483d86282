import DayfoldInterop
import DayfoldModel
import DayfoldSupport

/// Encrypts and decrypts backups with the program `age`, which asks for a passphrase on the terminal by itself.
package struct AgeEncryption {
    private static let signatures = ["age-encryption.org/", "-----BEGIN AGE ENCRYPTED FILE"]

    private let environment: ProcessEnvironment

    package init(_ environment: ProcessEnvironment) {
        self.environment = environment
    }

    /// Encrypts for some recipients, each a public key or a file of them, or else with a passphrase.
    package func encrypt(_ bytes: [UInt8], for recipients: [String]) throws(PlanError) -> [UInt8] {
        let options = recipients.map { recipient in
            let isKey = recipient.hasPrefix("age1") || recipient.hasPrefix("ssh-")
            return isKey
                ? "--recipient=" + recipient
                : "--recipients-file=" + FilePath.join(environment.workingFolder, recipient)
        }
        return try run(
            ["--encrypt"] + (options.isEmpty ? ["--passphrase"] : options), on: bytes,
            help: recipients.isEmpty
                ? "nothing was saved; type the same passphrase twice in a terminal, or name a recipient"
                : "nothing was saved; a recipient is an age or SSH public key, or a file of them")
    }

    /// Returns the source as it is unless it is encrypted. `identity` is the file of a private key.
    package func decrypting(_ source: ImportSource, identity: String?) throws -> ImportSource {
        guard source.files.count == 1, let file = source.files.first else { return source }
        let start = try file.firstChunk()
        guard Self.signatures.contains(where: { start.starts(with: $0.utf8) }) else { return source }
        let options = identity.map { ["--identity=" + FilePath.join(environment.workingFolder, $0)] } ?? []
        let bytes = try run(
            ["--decrypt"] + options, on: file.bytes(limit: Backup.sizeLimit),
            help: start.prefix(40).contains("-> scrypt".utf8)
                ? "nothing was changed; type its passphrase in a terminal"
                : "nothing was changed; name the file of its private key as the identity")
        return source.replacingContents(with: bytes)
    }

    private func run(_ arguments: [String], on input: [UInt8], help: String) throws(PlanError) -> [UInt8] {
        guard let result = try? environment.capture(["age"] + arguments, input) else {
            throw PlanError(
                "an encrypted backup needs the program age, which was not found",
                help: "install it; Debian and Homebrew call it age")
        }
        guard result.exitCode == 0 else {
            let message = String(decoding: result.errors.prefix { $0 != 0x0A }, as: UTF8.self).replacing(
                "age: error: ", with: "age: ")
            throw PlanError(message.isEmpty ? "age ended with exit code \(result.exitCode)" : message, help: help)
        }
        return result.output
    }
}
