import Libc

package enum Heap {
    /// Readies the allocator, once, for a run that will soon touch several megabytes.
    package static func expectMegabytes() { _ = readied }

    private static let readied: Void = dayfold_widen_heap()
}
