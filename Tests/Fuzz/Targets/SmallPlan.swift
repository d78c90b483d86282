import CommandSupport

/// A plan that has one item of each kind, for the targets that change a plan.
enum SmallPlan {
    private static let files = [
        "backlog.md": "- [ ] Report ~2h #work due:2027-01-08 ^aaa1\n  A note.\n  - [ ] Outline\n",
        "days/2026/2026-12-25.md":
            "## Events\n- 10:00-11:00 Dentist ^bbb2\n## Time blocks\n- 13:00-14:00 Report for:aaa1\n",
        "habits.yaml": "- name: Stretch\n", "countdowns.yaml": "- {title: Lisbon, date: 2027-03-01}\n",
        "routines.yaml": "- {title: Standup, type: event, time: 09:30, repeat: every weekday, since: 2026-12-21}\n"
            + "- {title: Bins, repeat: every month, since: 2026-12-25}\n",
    ]

    static func sandbox(adding others: [String: String] = [:]) throws -> Sandbox {
        let plan = try Sandbox(files.merging(others) { $1 })
        plan.variables["TZ"] = "Europe/Berlin"
        return plan
    }
}
