extension [UInt8] {
    /// The text of a file in UTF-8 or UTF-16, as UTF-8 with no byte order mark.
    package var asUTF8: [UInt8] { Encoding.decode(self).text }
}
