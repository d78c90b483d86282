/// A place in UTF-8 text. Each `take` moves past what it finds, and stays put if it finds nothing.
///
/// Its steps run for every byte of a plan, and only what is marked so is inlined into other modules.
@usableFromInline package struct Cursor {
    @usableFromInline package let bytes: [UInt8]
    @usableFromInline package var index: Int
    @usableFromInline package var end: Int

    package init(_ bytes: [UInt8], _ range: Range<Int>? = nil) {
        self.bytes = bytes
        index = range?.lowerBound ?? 0
        end = range?.upperBound ?? bytes.count
    }

    package init(_ text: String) {
        self.init(Array(text.utf8))
    }

    @inlinable package var isAtEnd: Bool { index >= end }
    @inlinable package var next: UInt8? { index < end ? bytes[index] : nil }
    @inlinable package var isAtWordEnd: Bool { isAtEnd || spaceLength(at: index) > 0 }

    package func byte(ahead: Int) -> UInt8? { index + ahead < end ? bytes[index + ahead] : nil }

    /// The length of the space, tab or no-break space at `position`, or 0.
    @inlinable package func spaceLength(at position: Int) -> Int {
        guard position < end else { return 0 }
        switch bytes[position] {
        case .space, .tab: return 1
        case 0xC2: return position + 1 < end && bytes[position + 1] == 0xA0 ? 2 : 0
        case 0xE2:
            guard position + 2 < end, bytes[position + 1] == 0x80 else { return 0 }
            return bytes[position + 2] == 0xAF || bytes[position + 2] == 0x87 ? 3 : 0
        default: return 0
        }
    }

    @inlinable package mutating func takeSpace() -> Bool {
        let length = spaceLength(at: index)
        index += length
        return length > 0
    }

    @discardableResult
    @inlinable package mutating func skipSpaces() -> Bool {
        let start = index
        while takeSpace() {}
        return index > start
    }

    /// Moves the end in front of any trailing spaces.
    package mutating func trimEnd() {
        while let length = (1...3).first(where: { end - $0 >= index && spaceLength(at: end - $0) == $0 }) {
            end -= length
        }
    }

    @inlinable package mutating func skipWord() {
        while !isAtWordEnd { index += 1 }
    }

    /// Takes `literal`, which is in lower case, in any letter case.
    @discardableResult
    @inlinable package mutating func take(_ literal: StaticString) -> Bool {
        let count = literal.utf8CodeUnitCount
        guard index + count <= end else { return false }
        for offset in 0..<count where bytes[index + offset].lowercased != literal.utf8Start[offset] { return false }
        index += count
        return true
    }

    @discardableResult
    @inlinable package mutating func take(while belongs: (UInt8) -> Bool) -> Range<Int> {
        let start = index
        while index < end, belongs(bytes[index]) { index += 1 }
        return start..<index
    }

    /// ASCII letters, in lower case.
    package mutating func takeLetters() -> String {
        let letters = take(while: \.isLetter)
        return letters.isEmpty
            ? "" : bytes.withUnsafeBufferPointer { String(lowercasing: .init(rebasing: $0[letters])) }
    }

    /// A whole run of digits, if its length is in `digits`. Nine at most, so no arithmetic on it overflows.
    package mutating func takeNumber(digits: ClosedRange<Int> = 1...9) -> Int? {
        let range = take(while: \.isDigit)
        guard digits.contains(range.count) else {
            index = range.lowerBound
            return nil
        }
        return range.reduce(0) { $0 * 10 + Int(bytes[$1] - 0x30) }
    }

    /// Runs `read`, and goes back if it gives nil.
    package mutating func attempt<Value>(_ read: (inout Cursor) throws(Refusal) -> Value?) throws(Refusal) -> Value? {
        let start = index
        let value = try read(&self)
        if value == nil { index = start }
        return value
    }

    /// `attempt` for a reading that cannot be refused.
    @inlinable package mutating func maybe<Value>(_ read: (inout Cursor) -> Value?) -> Value? {
        let start = index
        let value = read(&self)
        if value == nil { index = start }
        return value
    }

    package func text(_ range: Range<Int>) -> String { String(decoding: bytes[range], as: UTF8.self) }

    /// Reads all of `text` with `read`, or refuses it as not being `what`.
    package static func whole<Value>(
        _ text: String, as what: String, example: String, _ read: (inout Cursor) throws(Refusal) -> Value?
    ) throws(Refusal) -> Value {
        var cursor = Cursor(text.oneLine)
        guard let value = try read(&cursor), cursor.isAtEnd else {
            throw Refusal("\(text.quoted) is not \(what)", help: "write it like \(example)")
        }
        return value
    }
}

extension UInt8 {
    @inlinable package static var space: UInt8 { 0x20 }
    @inlinable package static var tab: UInt8 { 0x09 }

    @inlinable package var isDigit: Bool { self &- 0x30 < 10 }
    @inlinable package var isLetter: Bool { (self | 0x20) &- 0x61 < 26 }
    @inlinable package var lowercased: UInt8 { self &- 0x41 < 26 ? self | 0x20 : self }

    @inlinable package func isOne(of characters: StaticString) -> Bool {
        (0..<characters.utf8CodeUnitCount).contains { characters.utf8Start[$0] == self }
    }
}
