import DayfoldKit
import Testing

@Suite struct FindTests {
    @Test(
        arguments: [
            ("gra rep", .startsWords), ("CAFE", .startsWords), ("rant", .insideWords), ("grnat", .withTypo),
            ("reprot", .withTypo), ("gnt", nil), ("grant budget", nil),
        ] as [(String, LooseQuery.Match?)])
    func aQueryMayBeShortOrHaveATypo(query: String, match: LooseQuery.Match?) {
        #expect(LooseQuery(query).match("Write the grant report at the café") == match)
    }

    @Test func everyKindOfThingIsFound() throws {
        let plan = try TestPlan([
            "projects/piano.md": "The piano is out of tune.\n\n- [ ] Move the piano\n- [ ] Call\n  About the piano\n",
            "habits.yaml": "- Piano practice\n", "routines.yaml": "- {title: Piano lesson, repeat: every monday}\n",
            "countdowns.yaml": "- {title: Piano exam, date: 2027-03-01}\n",
            "days/2026/2026-12-27.md": "## Events\n- 19:00 Piano recital\n",
        ])
        let kinds = try plan.service.read().find("paino").map {
            String(String(describing: $0.item).prefix { $0 != "(" })
        }
        #expect(
            kinds == ["project", "habit", "task", "event", "routine", "countdown", "taskNote", "projectNote"])
    }

    @Test func tagsAndProjectsAreCompleted() throws {
        let folder = try TestPlan(["projects/back yard.md": "- [ ] Dig #work #workshop #home\n"])
        defer { withExtendedLifetime(folder) {} }
        let plan = try folder.service.read()
        #expect(plan.completions(ofLastWordIn: "Saw #wo").map(\.line) == ["Saw #work ", "Saw #workshop "])
        #expect(plan.completions(ofLastWordIn: "Saw project:b").map(\.line) == ["Saw project:\"back yard\" "])
        #expect(plan.completions(ofLastWordIn: "Saw wo").isEmpty)
    }
}
