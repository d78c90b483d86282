/// A named list of tasks that can be added to a day in one step.
public struct Template: Equatable, Sendable {
    /// One task of a template.
    package enum Item: Equatable, Sendable {
        /// A line for quick add, which is parsed relative to the day that the template is applied to.
        case text(String)
        /// A task that is given field by field, as a routine's is.
        case task(TaskPrototype)
    }

    /// The name by which the template is applied.
    public let name: String
    package let items: [Item]

    package init(_ name: String, items: [Item]) {
        self.name = name
        self.items = items
    }

    private init(_ name: String, _ lines: String...) { self.init(name, items: lines.map(Item.text)) }

    static let builtIn = [
        Template(
            "Morning Deep Work", "Deep work on what matters most ~90m morning must-do",
            "Plan the day ~10m morning complementary",
            "Clear the inbox ~20m morning misc"),
        Template(
            "Errands", "Buy groceries ~45m afternoon complementary", "Pay bills ~15m afternoon misc",
            "Post and pick-ups ~30m afternoon misc"),
        Template(
            "Workout", "Warm up ~10m evening misc", "Work out ~45m evening complementary", "Stretch ~10m evening misc"),
    ]
}

extension Settings {
    /// The built-in templates followed by the user's. A user's template replaces the built-in one with its name.
    package var allTemplates: [Template] {
        Template.builtIn.filter { builtIn in !templates.contains { $0.name.lookupKey == builtIn.name.lookupKey } }
            + templates
    }
}
