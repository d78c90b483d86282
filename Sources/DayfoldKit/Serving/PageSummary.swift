import DayfoldModel

/// The facts that every web page shows in its title, icon and banner. The server computes them once for each revision.
package struct PageSummary: Sendable {
    /// The Day Score from which the page's icon changes.
    private static let nonZeroIconScore = 20

    package let today: DayOverview
    /// The most important diagnostic, and the number of diagnostics in all.
    package let mostImportantDiagnostic: (diagnostic: Diagnostic, count: Int)?
    /// The number of today's open tasks. With the `badge` setting, open habits count too.
    package let badgeCount: Int
    package let projectNames: [String]

    package init(_ plan: PlanSnapshot) {
        today = DayOverview(plan, on: plan.today)
        mostImportantDiagnostic = plan.mostImportantDiagnostic
        projectNames = plan.activeProjectNames
        let progress = plan.todaysProgress
        let openHabitCount = plan.settings.showsBadge ? today.habits.count(where: \.isOpen) : 0
        badgeCount = progress.total - progress.done + openHabitCount
    }

    package var showsNonZeroIcon: Bool { today.score.percent >= Self.nonZeroIconScore }
}
