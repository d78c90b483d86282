import CommandSupport
import DayfoldModel
import Testing

/// These tests go through the table of fields, so they cover a new field without being changed.
@Suite struct TaskFieldTests {
    private static let settable = TaskField.editable(except: .tag)

    @Test func everyPropertyOfATaskLineHasARowInTheTable() {
        var fields = TaskFields(title: "A")
        for field in TaskField.allCases { field.setSample(in: &fields) }
        let untouched = zip(Mirror(reflecting: fields).children, Mirror(reflecting: TaskFields(title: "A")).children)
            .filter { "\($0.value)" == "\($1.value)" }.compactMap(\.0.label)
        #expect(untouched == ["checkbox", "title", "unparsedFields", "comments"])
    }

    @Test(arguments: TaskField.allCases)
    func aMergeKeepsAFieldThatOnlyOneDeviceSet(field: TaskField) {
        var base = TaskFields(title: "A")
        base.checkbox = .started
        var changed = base
        field.setSample(in: &changed)
        #expect(FieldMerge(base: base, ours: base, theirs: changed).fields == changed)
        #expect(FieldMerge(base: base, ours: changed, theirs: base).fields == changed)
    }

    @Test(arguments: settable)
    func anOptionSetsAFieldAndNoneClearsIt(field: TaskField) throws {
        let plan = try planWithSample(of: field)
        #expect(plan.files["days/2026/2026-12-26.md"]?.contains(field.sampleText) == true)
        #expect(plan.run("show", "chore", "--json").output != (try emptyPlan().run("show", "chore", "--json").output))
        #expect(plan.run("show", "chore").output != (try emptyPlan().run("show", "chore").output))
        #expect(plan.run("set", "chore", "--" + field.rawValue, "none").code == 0)
        #expect(plan.files == (try emptyPlan().files))
    }

    @Test(arguments: settable, ["json", "csv", "todo.txt", "ics"])
    func aFieldSurvivesAnExportAndAnImport(field: TaskField, format: String) throws {
        let copy = try Sandbox()
        try copy.scratch.write("export", planWithSample(of: field).run("export", format).output)
        #expect(copy.run("import", "export", "--from", format).code == 0)
        #expect(copy.files["days/2026/2026-12-26.md"]?.contains(field.sampleText) == true)
    }

    private func emptyPlan() throws -> Sandbox {
        try Sandbox([
            "days/2026/2026-12-26.md": "- [ ] Chore ^chore\n", "backlog.md": "- [ ] Other ^other\n- [ ] Third ^third\n",
        ])
    }

    private func planWithSample(of field: TaskField) throws -> Sandbox {
        let plan = try emptyPlan()
        #expect(plan.run("set", "chore", "--" + field.rawValue, field.sampleText).errors == "")
        return plan
    }
}

extension TaskField {
    fileprivate var sampleText: String {
        var fields = TaskFields(title: "")
        setSample(in: &fields)
        return text(in: fields) ?? ""
    }

    fileprivate func setSample(in fields: inout TaskFields) {
        let day = Day(daysSinceEpoch: 21_000)
        switch storage {
        case .text(let property), .projectName(let property): fields[property] = "garden"
        case .keyword(let property, let type, _): fields[property] = type.words.last
        case .duration(let property): fields[property] = Amount(95)
        case .day(let property): fields[property] = day
        case .timeRange(let property): fields[property] = TimeRange(start: ClockTime(seconds: 14 * 3600))
        case .taskID(let property): fields[property] = "other"
        case .deadline(let property), .timestamp(let property): fields[property] = PlanDateTime(day)
        case .wait(let property): fields[property] = .until(day)
        case .reminder(let property): fields[property] = .before(Amount(20))
        case .tags: fields.tags = ["garden"]
        case .prerequisites: fields.prerequisiteIDs = ["other", "third"]
        }
    }
}
