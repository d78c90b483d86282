/// Reports how much of an import's files has been parsed.
struct ImportProgress {
    /// Records are small, so only every so many cause a report.
    private static let recordsPerReport = 1024

    /// The share of the whole import that the current file covers.
    var span = 0.0...1.0
    var receive: (Double) -> Void = { _ in }

    /// Reports a fraction of the current file.
    func report(_ fraction: Double) { receive(span.lowerBound + fraction * (span.upperBound - span.lowerBound)) }

    func report(_ index: Int, of count: Int) {
        if index % Self.recordsPerReport == 0 { report(Double(index) / Double(count)) }
    }
}
