import PlanModel
import PlanStore
import Platform

/// This device's own settings and programs. None of them comes from a plan.
extension Host {
    func configuration(_ path: String) throws(Refusal) -> DeviceFile {
        // The XDG specification says to ignore a relative path.
        let named = setting("XDG_CONFIG_HOME").flatMap { $0.hasPrefix("/") ? $0 : nil }
        guard let folder = named ?? home.map({ FilePath.join($0, ".config") }) else {
            throw Refusal("HOME is not set", help: "set it, or XDG_CONFIG_HOME")
        }
        return DeviceFile(path: FilePath.join(folder, path))
    }

    /// Runs a program that must succeed.
    func require(_ words: [String], help: String) throws(Refusal) {
        let code: Int
        do { code = try run(words) } catch { throw Refusal("cannot run \(words[0]): \(error.reason)", help: help) }
        guard code == 0 else { throw Refusal("\(words[0]) ended with exit code \(code)", help: help) }
    }
}

extension Refusal {
    init(deviceFile error: SystemError) {
        self.init(
            "cannot use \(error.path): \(error.reason)",
            help: "check its permissions and the disk, or point the XDG variables elsewhere")
    }
}
