import DayfoldKit
import Synchronization

/// Runs closures on threads of their own, and makes further ones wait while many are running.
final class WorkerQueue: Sendable {
    typealias Work = @Sendable () -> Void

    private static let maxThreads = 32

    private let state = Mutex<(running: Int, waiting: [Work])>((0, []))

    func run(_ work: @escaping Work) {
        let startsThread = state.withLock { state in
            if state.running < Self.maxThreads { state.running += 1 } else { state.waiting.append(work) }
            return state.waiting.isEmpty
        }
        if startsThread { startThread(with: work) }
    }

    /// Runs work that can be left undone, unless that would take a thread which a request may need.
    func runIfIdle(_ work: @escaping Work) -> Bool {
        guard state.withLock({ $0.running < Self.maxThreads / 2 }) else { return false }
        run(work)
        return true
    }

    private func startThread(with first: @escaping Work) {
        ServerJobs.run { [self] in
            var next: Work? = first
            while let work = next {
                work()
                next = state.withLock { state in
                    if state.waiting.isEmpty { state.running -= 1 }
                    return state.waiting.isEmpty ? nil : state.waiting.removeFirst()
                }
            }
        }
    }
}
