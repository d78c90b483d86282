import DayfoldSupport

/// Shows on standard error, if that is a terminal, how far a long job has come.
struct ProgressBar {
    private let stream: ProcessEnvironment.Stream
    private var percent: Int?

    init(_ environment: ProcessEnvironment) { stream = environment.standardError }

    private var width: Int { min(30, max(4, (stream.columns ?? 0) - 16)) }

    /// All labels must have seven letters, because each overwrites the one before.
    mutating func show(_ label: String, _ fraction: Double) {
        let percent = Int(min(max(fraction, 0), 1) * 100)
        // A short job reports only its start and its end.
        let isUnderWay = self.percent != nil || (1..<100).contains(percent)
        guard stream.columns != nil, percent != self.percent, isUnderWay else { return }
        self.percent = percent
        let bar = (0..<width).map { $0 < width * percent / 100 ? "█" : "░" }.joined()
        _ = stream.write("\r\(label) \(bar) \(percent)%")
    }

    func clear() {
        if percent != nil { _ = stream.write("\r" + String(repeating: " ", count: width + 13) + "\r") }
    }
}
