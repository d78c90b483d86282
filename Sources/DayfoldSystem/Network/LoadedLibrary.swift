/// The failure of a library that is loaded on demand.
package enum LibraryError: Error {
    /// `package` is what Debian calls it.
    case notInstalled(name: String, package: String)
    case failed(String)
}

/// Lets a C function fill a table of function pointers, and returns nil if it reports that the library is missing.
func loadFunctions<Table>(with load: (UnsafeMutablePointer<Table>?) -> Int32) -> Table? {
    withUnsafeTemporaryAllocation(of: Table.self, capacity: 1) { table in
        load(table.baseAddress) == 0 ? nil : table[0]
    }
}
