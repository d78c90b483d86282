import DayfoldKit
import Testing

@Suite struct ProjectSectionTests {
    private static let path = "projects/garden.md"
    private static let text = """
        # Garden

        It gets sun.

        ## Beds
        - [ ] Dig ^dig
          Two spades deep.
        - [ ] Rake ^rake

        ## Pond
        Ask first.

        """

    private func section(_ index: Int, _ heading: String?) -> SectionReference {
        SectionReference(project: "garden", index: index, heading: heading)
    }

    @Test func aTaskMovesUnderAnotherHeadingWithItsNotes() throws {
        let plan = try TestPlan([Self.path: Self.text])
        _ = try plan.service.moveTask(.id("dig"), to: section(2, "Pond"), before: nil)
        let sections = try #require(plan.service.read().project(named: "garden")).sections
        #expect(sections.map { $0.tasks.map(\.title) } == [[], ["Rake"], ["Dig"]])
        #expect(sections[2].notes == ["Ask first."] && sections[2].tasks[0].notes == ["Two spades deep."])
    }

    @Test func notesAreReplacedAndNothingElse() throws {
        let plan = try TestPlan([Self.path: Self.text])
        _ = try plan.service.setNotes("Shade\n\nafter three.", of: section(0, nil))
        #expect(plan.files[Self.path] == Self.text.replacing("It gets sun.", with: "Shade\n\nafter three."))
    }

    @Test func notesThatWouldAddTasksAreRefused() throws {
        let plan = try TestPlan([Self.path: Self.text])
        #expect(throws: (any Error).self) { try plan.service.setNotes("- [ ] A task", of: section(0, nil)) }
        #expect(plan.files[Self.path] == Self.text)
    }

    @Test func aHeadingThatHasChangedIsNotMistakenForAnother() throws {
        let plan = try TestPlan([Self.path: Self.text])
        #expect(throws: StaleEditError.self) { try plan.service.setNotes("Deep", of: section(1, "Pond")) }
    }
}
