import CQREncode
import DayfoldSupport

/// Encodes text as a QR code, with libqrencode.
package enum QRCode {
    /// Returns the rows of the code without its margin. True stands for a dark square.
    package static func rows(for text: String) throws(LibraryError) -> [[Bool]] {
        let library = try loadLibrary(named: "libqrencode", with: dayfold_load_qrencode)
        let isCaseSensitive: Int32 = 1
        guard let code = library.QRcode_encodeString(text, 0, QR_ECLEVEL_L, QR_MODE_8, isCaseSensitive) else {
            throw .failed("the text is too long for a QR code")
        }
        defer { library.QRcode_free(code) }
        let width = Int(code.pointee.width)
        return (0..<width).map { row in (0..<width).map { code.pointee.data[row * width + $0] & 1 == 1 } }
    }
}
