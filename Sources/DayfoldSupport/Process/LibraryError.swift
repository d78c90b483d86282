import DayfoldModel

/// The failure of a library that is loaded on demand.
package enum LibraryError: Error {
    /// `package` is what Debian calls the library.
    case notInstalled(name: String, package: String)
    case failed(String)
}

/// Returns the functions of an optional library. `load` is one of the functions that `OnDemand.h` defines.
package func loadLibrary<Functions>(
    named name: String, with load: (UnsafeMutablePointer<Functions>?) -> UnsafePointer<CChar>?
) throws(LibraryError) -> Functions {
    let functions = UnsafeMutablePointer<Functions>.allocate(capacity: 1)
    defer { functions.deallocate() }
    if let package = load(functions) { throw .notInstalled(name: name, package: String(cString: package)) }
    return functions.pointee
}

extension PlanError {
    package init(_ error: LibraryError) {
        switch error {
        case .notInstalled(let name, let package):
            self.init("this needs \(name), which is not installed", help: "install it; Debian calls it \(package)")
        case .failed(let reason): self.init(reason, help: "try again")
        }
    }
}
