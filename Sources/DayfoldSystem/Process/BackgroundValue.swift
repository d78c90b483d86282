import Synchronization

/// A value that is computed on another thread while the caller continues.
package final class BackgroundValue<Value: Sendable>: Sendable {
    private let compute: @Sendable () -> Value
    private let result = Mutex<Value?>(nil)

    package init(_ compute: @escaping @Sendable () -> Value) {
        self.compute = compute
        WorkerThread.runDetached { _ = self.value }
    }

    /// Waits for the value, or computes it if the other thread has not started yet.
    package var value: Value {
        result.withLock { result in
            let value = result ?? compute()
            result = value
            return value
        }
    }
}
