/// A value that is computed on another thread while the caller continues.
package final class BackgroundValue<Value> {
    private final class Storage {
        var value: Value?
    }

    private let storage = Storage()
    private var worker: WorkerThread?

    package init(_ compute: @escaping () -> Value) {
        worker = WorkerThread { [storage] in storage.value = compute() }
        worker?.start()
    }

    deinit { worker?.join() }

    /// Waits for the value and returns it.
    package var value: Value {
        worker.take()?.join()
        guard let value = storage.value else { preconditionFailure("a joined worker has run its closure") }
        return value
    }
}
