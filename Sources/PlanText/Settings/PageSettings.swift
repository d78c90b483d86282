extension SettingsFile {
    /// What is written for a key that `Settings` does not hold, if it is a single value.
    package func text(of key: String) -> String? {
        var reader = YAMLReader(document)
        return reader.keys(of: document.root, known: [key])?[key]?.scalar
    }
}
