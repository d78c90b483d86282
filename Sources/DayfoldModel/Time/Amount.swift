/// A count or a number of minutes, exact to three decimal places.
public struct Amount: Hashable, Comparable, BitwiseCopyable, Sendable, CustomStringConvertible {
    /// The value multiplied by 1,000.
    public let thousandths: Int

    /// The amount 0.
    public static let zero = Amount(0)
    package static let one = Amount(1)
    /// The number of minutes in a leap year.
    package static let minutesInLeapYear = Amount(366 * 24 * 60)

    /// The largest amount that a plan's files can hold.
    package static let largest = Amount(thousandths: 999_999_999_999)
    /// Amounts saturate here, so that converting one to a percentage or to seconds cannot overflow.
    private static let largestSum = 1_000_000_000_000_000

    /// Creates an amount from its value multiplied by 1,000. The amount saturates at ±1,000,000,000,000.
    public init(thousandths: Int) {
        self.thousandths = min(max(thousandths, -Self.largestSum), Self.largestSum)
    }

    /// Creates an amount from a whole number. The amount saturates at ±1,000,000,000,000.
    public init(_ whole: Int) {
        self.init(thousandths: min(max(whole, -Self.largestSum), Self.largestSum) * 1000)
    }

    /// The nearest whole number. A half rounds up.
    public var rounded: Int { (thousandths + 500) / 1000 }

    /// The value as a decimal without trailing zeros, such as `8` or `2.5`.
    public var description: String {
        guard thousandths % 1000 != 0 else { return String(thousandths / 1000) }
        var fraction = (thousandths % 1000).padded(to: 3)
        while fraction.last == "0" { fraction.removeLast() }
        return "\(thousandths / 1000).\(fraction)"
    }

    /// The value, taken as minutes, formatted like `45m`, `2h` or `1h30m`.
    public var formattedDuration: String {
        let hours = thousandths / 60_000
        let minutes = Amount(thousandths: thousandths % 60_000)
        if hours == 0 { return "\(minutes)m" }
        return minutes == .zero ? "\(hours)h" : "\(hours)h\(minutes)m"
    }

    /// Adds two amounts. The sum saturates at 1,000,000,000,000.
    public static func + (left: Amount, right: Amount) -> Amount {
        Amount(thousandths: left.thousandths + right.thousandths)
    }

    /// Compares two amounts by value.
    public static func < (left: Amount, right: Amount) -> Bool { left.thousandths < right.thousandths }
}
