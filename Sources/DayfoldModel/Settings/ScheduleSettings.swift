/// The `schedule` setting, which shapes the blocks of the schedule. All lengths are in minutes.
package struct ScheduleSettings: Equatable, Sendable {
    /// Only the last block of a task may be shorter than this.
    package var minBlock = 30
    package var maxBlock = 120
    /// The time that stays free between two blocks.
    package var gap = 0
    /// The length of a task that has no estimate.
    package var defaultEstimate = 30
    /// The most that the blocks of one day may add up to, or nil for no limit.
    package var dailyLimit: Int?

    package init() {}

    /// Throws if no block could have a length that both limits allow.
    package func validate() throws(PlanError) {
        guard minBlock > maxBlock else { return }
        throw PlanError("min_block is longer than max_block", help: "shorten min_block, or lengthen max_block")
    }
}
