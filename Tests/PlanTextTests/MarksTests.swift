import Testing
import UnicodeText

@Suite struct MarksTests {
    @Test func aPileOfMarksIsNotSorted() {
        let pile = "a" + String(repeating: "\u{301}\u{316}", count: 100)
        #expect(Array(pile.composed.utf8) == Array(pile.utf8))
        #expect(String(repeating: "e\u{301}", count: 200).composed.unicodeScalars.count == 200)
    }
}
