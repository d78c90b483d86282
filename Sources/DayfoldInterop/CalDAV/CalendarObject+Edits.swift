import DayfoldModel

/// An app leaves a property out either because the user has cleared it, or because the app does not know it. Only the
/// kind of app can tell the two apart.
extension CalendarObject {
    /// Words in the `PRODID` of apps that show or keep every property.
    private static let appsShowingAllFields = [
        "tasks.org", "bitfire", "davx", "mozilla", "nextcloud", "jtx", "todoman",
    ]

    private var product: String { calendar.text("prodid")?.folded ?? "" }

    /// Whether the app that wrote this shows tags, parents and start dates, so that their absence is the user's doing.
    package var appShowsAllFields: Bool { Self.appsShowingAllFields.contains(where: product.containsSubstring) }

    /// Returns the groups that the user has changed since `base`, which is the version that the app had.
    package func editedGroups(_ values: ObjectValues, since base: CalendarObject, _ baseValues: ObjectValues)
        -> Set<PropertyGroup>
    {
        var edited = values.differences(from: baseValues).filter { !values.lacks($0) || canClear($0, of: base) }
        // A simple app knows only open and done tasks.
        if values.status == .open, baseValues.status == .started, !appShowsAllFields { edited.remove(.status) }
        return edited
    }

    private func canClear(_ group: PropertyGroup, of base: CalendarObject) -> Bool {
        let hasEmptyProperty = master.properties.contains { PropertyGroup.byPropertyName[$0.name] == group }
        if appShowsAllFields || hasEmptyProperty { return true }
        if group == .tags || group == .parent || (group == .location && kind == .task) { return false }
        let marker = Self.markerName.folded
        return product.containsSubstring("apple") || master.first(marker) != nil || base.master.first(marker) == nil
    }

    /// Returns the text, with other apps' properties of `base` put back if this app has dropped them.
    package func text(restoringPropertiesOf base: CalendarObject) -> String {
        let isApple = product.containsSubstring("apple")
        let dropped = base.master.properties.filter { property in
            let isAppSpecific = property.name.hasPrefix("x-") && !(isApple && property.name.hasPrefix("x-apple-"))
            return (isAppSpecific || property.name == "related-to") && property.name != Self.markerName.folded
                && master.first(property.name) == nil
        }
        guard !dropped.isEmpty, !appShowsAllFields else { return text }
        let properties = master.properties.map(master.line(of:)) + dropped.map(base.master.line(of:))
        return text(masterLines: properties + master.children.flatMap(\.lines), followedBy: overrides.flatMap(\.lines))
    }
}
