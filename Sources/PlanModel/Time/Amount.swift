/// A count, or a number of minutes, exact to three decimals.
package struct Amount: Hashable, Comparable, BitwiseCopyable, Sendable, CustomStringConvertible {
    package let thousandths: Int

    package static let zero = Amount(0)
    package static let one = Amount(1)
    /// The minutes of a leap year.
    package static let year = Amount(366 * 1440)

    /// The most that can be written and read.
    static let largest = Amount(thousandths: 999_999_999_999)
    /// Where sums stop, so that there is room to scale one to a percentage or to seconds.
    private static let largestSum = 1_000_000_000_000_000

    package init(thousandths: Int) {
        self.thousandths = thousandths
    }

    package init(_ whole: Int) {
        thousandths = whole * 1000
    }

    package var rounded: Int { (thousandths + 500) / 1000 }

    package var description: String {
        var fraction = (thousandths % 1000).padded(to: 3)
        while fraction.last == "0" { fraction.removeLast() }
        return fraction.isEmpty ? "\(thousandths / 1000)" : "\(thousandths / 1000).\(fraction)"
    }

    /// As a length of time: `45m`, `2h`, `1h30m`.
    package var asMinutes: String {
        let hours = thousandths / 60_000
        let minutes = Amount(thousandths: thousandths % 60_000)
        return hours == 0 ? "\(minutes)m" : minutes == .zero ? "\(hours)h" : "\(hours)h\(minutes)m"
    }

    package static func + (left: Amount, right: Amount) -> Amount {
        Amount(thousandths: min(left.thousandths + right.thousandths, largestSum))
    }

    package static func < (left: Amount, right: Amount) -> Bool { left.thousandths < right.thousandths }
}
