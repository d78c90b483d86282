import PlanModel
import Testing

@Suite struct ScheduleLimitTests {
    @Test func aScheduleInWeeksCanBeWrittenInDays() throws {
        #expect(try Schedule.read(Schedule.read("every 9362 weeks").description) == .everyDays(65534))
        #expect(throws: Refusal.self) { try Schedule.read("every 9363 weeks") }
    }
}
