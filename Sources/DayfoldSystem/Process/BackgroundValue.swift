/// A value that is computed on another thread while the caller continues.
package final class BackgroundValue<Value> {
    private final class Storage {
        var value: Value?
    }

    private let storage = Storage()
    private let compute: () -> Value
    private var worker: WorkerThread?

    package init(_ compute: @escaping () -> Value) {
        self.compute = compute
        worker = WorkerThread { [storage] in storage.value = compute() }
        worker?.start()
    }

    deinit { worker?.join() }

    /// Waits for the value and returns it.
    package var value: Value {
        worker.take()?.join()
        return storage.value ?? compute()
    }
}
