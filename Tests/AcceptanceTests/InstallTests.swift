import TestSupport
import Testing

/// Uses the installed program from a temporary home folder, with no toolchain and no checkout on the path.
@Suite(.enabled(if: isReleaseBinary, "a debug build needs the toolchain to run")) struct InstallTests {
    private static let buildVariables = ["DAYFOLD_BINARY": binaryFolder + "/dayfold", "DPKG_DEB_COMPRESSOR_LEVEL": "0"]

    /// Each shell finds its script by itself, given the folders that a system searches under its own prefix.
    private func checkInstallation(under prefix: String, zshFolder: String, in home: Scratch) throws {
        try home.write(
            "zsh-keys",
            "fpath=(\(prefix)/share/zsh/\(zshFolder) $fpath); autoload compinit; compinit -u -D\n"
                + "dayfold log Pu\t 3\nexit\n"
        )
        try home.write("bash-keys", ". /usr/share/bash-completion/bash_completion\ndayfold log Pu\t 2\nexit\n")
        let script = #"""
            command -v dayfold; ldd "$(command -v dayfold)" | grep '=>' | grep -Ev 'lib(c|m|yaml-0|utf8proc)\.so.* => /'
            dayfold init >/dev/null && dayfold habit add Pushups --type count >/dev/null
            \#(ShellCompletionTests.typing("bash-keys", into: "bash --noprofile --norc"))
            \#(ShellCompletionTests.typing("zsh-keys", into: "zsh -f"))
            grep -rh Pushups plan/days
            fish --command 'complete --do-complete "dayfold log "'
            MANWIDTH=80 man --warnings=w dayfold | grep -e '^ *dayfold -' -e 'dayfold habit move HABIT'
            cd '\#(prefix)/share' &&
                ls dayfold/schemas doc/dayfold/schemas/habits.json doc/dayfold/docs/schemas/habits.json \
                    doc/dayfold/LICENSE
            """#
        let variables = ShellCompletionTests.terminal.merging(["XDG_DATA_DIRS": prefix + "/share"]) { $1 }
        let output = try home.run(script, bin: prefix + "/bin", with: variables)
        #expect(
            output == """
                \(prefix)/bin/dayfold
                - 09:00:00 Pushups: 2
                - 09:00:01 Pushups: 3
                Pushups
                       dayfold - plan your days in a folder of plain Markdown and YAML
                       dayfold habit move HABIT... [PLACE] [OPTIONS]
                doc/dayfold/LICENSE
                doc/dayfold/docs/schemas/habits.json
                doc/dayfold/schemas/habits.json

                dayfold/schemas:
                countdowns.json
                dayfold.json
                habits.json
                routines.json

                """)
    }

    @Test func thePackageDeclaresWhatItNeedsAndWorks() throws {
        let home = try Scratch()
        let script = """
            package=$('\(repository)/.ci/package' .) && dpkg-deb --raw-extract "$package" root && cd root &&
            md5sum --check --quiet DEBIAN/md5sums && dpkg-deb --field "$package" Depends
            """
        let depends = try home.run(script, bin: "/usr/bin", with: Self.buildVariables)
        for name in ["libc6 ", "libyaml-0-2", "libmicrohttpd12", "tzdata"] {
            #expect(depends.contains(name))
        }
        try checkInstallation(under: home.path + "/root/usr", zshFolder: "vendor-completions", in: home)
    }

    @Test func installingTwiceWorksAndRemovingLeavesOnlyTheUsersFiles() throws {
        let home = try Scratch([".local/share/dayfold/mine.md": "", ".local/bin/other": ""])
        let prefix = home.path + "/.local"
        let make = "make --no-print-directory -C '\(repository)'"
        let script = "'\(repository)/.ci/install' >/dev/null && \(make) install"
        let output = try home.run(script, bin: prefix + "/bin", with: Self.buildVariables)
        #expect(output.hasPrefix("Installed dayfold ") && output.hasSuffix(" as \(prefix)/bin/dayfold.\n"))
        try checkInstallation(under: prefix, zshFolder: "site-functions", in: home)
        let left = try home.run(
            "\(make) uninstall >/dev/null; find .local/bin .local/share ! -type d -path '*dayfold*'; ls .local/bin")
        #expect(left == ".local/share/dayfold/mine.md\nother\n")
    }

    @Test func aBinaryThatDoesNotRunReplacesNothing() throws {
        let home = try Scratch(["prefix/bin/dayfold": "old"])
        let output = try home.run("'\(repository)/.ci/install' prefix; echo $?", with: ["DAYFOLD_BINARY": "/bin/false"])
        #expect(output == "1\n")
        #expect(home.texts(under: "prefix") == ["bin/dayfold": "old"])
    }
}
