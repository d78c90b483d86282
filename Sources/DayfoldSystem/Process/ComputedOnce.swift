import Synchronization

/// A value that the first thread to need it computes, while any others wait. Unlike `Lazy`, it never repeats the work.
package final class ComputedOnce<Value: Sendable>: Sendable {
    private let compute: @Sendable () -> Value
    private let result = Mutex<Value?>(nil)

    package init(_ compute: @escaping @Sendable () -> Value) { self.compute = compute }

    /// Starts to compute the value on another thread, so that it may be ready when it is needed.
    package func startInBackground() { WorkerThread.runDetached { _ = self.value } }

    package var value: Value {
        result.withLock { result in
            let value = result ?? compute()
            result = value
            return value
        }
    }
}
