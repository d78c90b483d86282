import TestSupport
import Testing

@testable import DayfoldWeb

@Suite struct ImportPreviewTests {
    @Test func thePreviewNamesAnEncodingOtherThanUTF8() throws {
        let server = try TestServer()
        let utf16 = String(decoding: TextVariant.utf16Unmarked.bytes(of: "Buy milk\n"), as: UTF8.self)
        #expect(server.send("POST", "/upload/import?name=todo.txt", body: utf16).status == 200)
        let key = try #require(server.router.pendingUpload.withLock { $0?.key })
        #expect(server.get("/arrival/" + key).text.contains("Read todo.txt as UTF-16."))
    }
}
