/// A few tasks that fill an empty day at once.
package struct Template: Equatable, Sendable {
    package enum Item: Equatable, Sendable {
        /// Read as quick add reads it, on the day that the template is used for.
        case text(String)
        case task(Blueprint)
    }

    package let name: String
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
    /// The built-in ones, unless the user's own take their names, and then those.
    package var allTemplates: [Template] {
        Template.builtIn.filter { builtIn in !templates.contains { $0.name.bare == builtIn.name.bare } } + templates
    }
}
