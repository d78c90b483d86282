import Synchronization

/// A value that is worked out when it is first asked for. Two threads may both do the work, and then share one result.
package final class Lazy<Value: Sendable>: Sendable {
    private final class Made: Sendable {
        let value: Value

        init(_ value: Value) { self.value = value }
    }

    private let made = AtomicLazyReference<Made>()
    private let make: @Sendable () -> Value

    package init(_ make: @escaping @Sendable () -> Value) { self.make = make }

    package var value: Value { (made.load() ?? made.storeIfNil(Made(make()))).value }
}
