import FuzzSubjects
import Testing

@Suite struct SeedTests {
    /// A subject whose seeds are all refused would be fuzzed no further than its first check.
    @Test(arguments: Subject.allCases)
    func theLawsHoldOnTheSeedsAndSomeAreTaken(subject: Subject) throws {
        #expect(try subject.seeds().filter(subject.check).count > 0)
    }
}
