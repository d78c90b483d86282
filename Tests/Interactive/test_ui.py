"""Runs the full-screen view from a shell in a tmux server of its own."""

import os
import signal
import subprocess
import time
from pathlib import Path

import pytest

TODAY = "days/2026/2026-10-14.md"
MODES = "#{alternate_on} #{mouse_any_flag} #{cursor_flag} #{wrap_flag} #{keypad_cursor_flag}"


class Tmux:
    def __init__(self, environment):
        self.environment = environment
        self.run(
            "-f", "/dev/null", "new-session", "-d", "-x", "110", "-y", "30", "env", "PS1=prompt$ ", "bash", "--norc"
        )
        self.wait_for("prompt$")

    def run(self, *words, text=None):
        command = ["tmux", "-u", "-S", self.environment["HOME"] + "/socket", *words]
        return subprocess.run(
            command, env=self.environment, input=text, capture_output=True, text=True, check=True
        ).stdout

    @property
    def screen(self):
        return self.run("capture-pane", "-p")

    def wait_until(self, condition):
        deadline = time.monotonic() + 20
        while not condition():
            assert time.monotonic() < deadline, self.screen
            time.sleep(0.02)

    def wait_for(self, text):
        self.wait_until(lambda: text in self.screen)

    def press(self, *keys, then):
        self.run("send-keys", *keys)
        self.wait_for(then)

    def start(self, prefix=""):
        self.press(f"clear; {prefix} dayfold ui", "Enter", then="q quit")

    def click(self, text, offset=0):
        row, line = next((row, line) for row, line in enumerate(self.screen.splitlines()) if text in line)
        for is_release in (False, True):
            self.report_mouse(0, line.index(text) + offset, row, is_release)

    def report_mouse(self, button, column, row, is_release=False):
        """Sends what tmux would for a real mouse, in the encoding that the program has asked for."""
        is_on, is_sgr = self.run("display-message", "-p", "#{mouse_any_flag} #{mouse_sgr_flag}").split()
        assert is_on == "1"
        sgr = f"<{button};{column + 1};{row + 1}{'m' if is_release else 'M'}"
        classic = "M" + chr(32 + (3 if is_release else button)) + chr(33 + column) + chr(33 + row)
        self.run("send-keys", "-l", "\x1b[" + (sgr if is_sgr == "1" else classic))

    @property
    def program_id(self):
        shell = self.run("display-message", "-p", "#{pane_pid}").strip()
        return int(Path(f"/proc/{shell}/task/{shell}/children").read_text())

    def expect_a_restored_terminal(self):
        self.wait_until(lambda: self.run("display-message", "-p", MODES) == "0 0 1 1 0\n")
        self.wait_until(lambda: self.screen.rstrip().endswith("prompt$"))
        self.press("echo $((6 * 7))", "Enter", then="\n42\n")


@pytest.fixture
def tmux(environment):
    tmux = Tmux(environment)
    yield tmux
    tmux.run("kill-server")


def test_a_day_is_worked_through_by_keys(tmux, plan):
    tmux.start()
    assert "> ★ [/] Finish project proposal" in tmux.screen
    assert "Ask about the **budget** first" in tmux.screen
    tmux.press("Down", "j", "x", then='Done: "Water plants"')
    tmux.press("n", "Café 旅行 tomorrow at 2pm", then="at 2pm → 14:00")
    tmux.press("Enter", then="Added")
    assert "14:00 Café 旅行" in (plan / "days/2026/2026-10-15.md").read_text()
    tmux.press("u", "u", then='Undid done "Water plants"')
    for key, text in [
        ("2", "pin the day"),
        ("3", "Portuguese"),
        ("4", "Order bulbs"),
        ("5", "Pushups"),
        ("6", "Upcoming"),
    ]:
        tmux.press(key, then=text)
    tmux.run("send-keys", "q")
    tmux.expect_a_restored_terminal()


def test_the_mouse_selects_ticks_and_changes_tabs(tmux, plan):
    tmux.start()
    tmux.click("Call John")
    tmux.wait_for("> ★ [ ] 14:00 Call John")
    tmux.click("[ ] Water plants", offset=1)
    tmux.wait_for("[x] Water plants")
    tmux.click("Habits")
    tmux.wait_for(">   [x] Meditate")
    tmux.report_mouse(65, 5, 5)
    tmux.wait_for(">   [x] Pushups")


def test_it_follows_the_files_and_a_resize_without_losing_typed_text(tmux, plan):
    tmux.start()
    tmux.press("n", "Half a thought", then="› Half a thought")
    (plan / TODAY).write_text("- [ ] From the editor\n" + (plan / TODAY).read_text())
    tmux.wait_for("From the editor")
    for width, height, text in [("40", "10", "needs 60×16"), ("60", "16", "› Half a thought")]:
        tmux.run("resize-window", "-x", width, "-y", height)
        tmux.wait_for(text)
    assert "> ★ [/] Finish project proposal" in tmux.screen


def test_pasted_text_and_unknown_keys_never_act(tmux, plan):
    before = (plan / TODAY).read_text()
    tmux.start()
    tmux.run("send-keys", "-l", "\x1b[1;2;3x\x1bx")
    tmux.run("load-buffer", "-", text="xq\n\x1b[201~xd\n")
    tmux.run("paste-buffer", "-p")
    tmux.wait_for("2 tasks, one for each line")
    assert (plan / TODAY).read_text() == before


def test_a_paste_stays_text_after_escape_and_across_a_resize_and_a_pause(tmux):
    tmux.start()
    tmux.run("send-keys", "-l", "\x1b\x1b[200~dog ")
    tmux.run("resize-window", "-x", "100", "-y", "28")
    time.sleep(1.2)
    tmux.press("-l", "and fox\x1b[201~ too", then="› dog and fox too")


def test_wide_characters_keep_the_columns_in_line(tmux, plan):
    (plan / TODAY).write_text("- [ ] 旅行 ❤️ 👍🏽 🇵🇹 é " + "長" * 60 + "\n- [ ] Plain\n")
    tmux.start("NO_COLOR=1")
    assert "38;" not in tmux.run("capture-pane", "-p", "-e")
    # A click is by column, and a line that had wrapped would have pushed this row down.
    tmux.click("[ ] Plain", offset=1)
    tmux.wait_for('Done: "Plain"')
    assert tmux.screen.startswith(" 1 Today")


def test_the_editor_opens_at_the_tasks_line(tmux, plan):
    tmux.start("EDITOR='vim -u NONE'")
    tmux.press("e", then="### Must-do")
    tmux.press("fFiDo ", "Escape", then="Do Finish")
    tmux.press(":wq", "Enter", then="> ★ [/] Do Finish project proposal")


def test_ctrl_z_gives_the_terminal_back_and_fg_takes_it_again(tmux):
    tmux.start()
    tmux.press("n", "Kept", "C-z", then="Stopped")
    tmux.expect_a_restored_terminal()
    tmux.press("fg", "Enter", then="› Kept")
    tmux.press("Left", "!", then="› Kep!t")


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGINT, signal.SIGHUP, signal.SIGABRT, signal.SIGTSTP])
def test_a_signal_restores_the_terminal(tmux, number):
    tmux.start("SWIFT_BACKTRACE=enable=no")
    os.kill(tmux.program_id, number)
    tmux.expect_a_restored_terminal()


def test_a_terminal_that_cannot_do_it_gets_an_error(tmux):
    tmux.press("TERM=dumb dayfold ui", "Enter", then="TERM names no terminal")
    tmux.press("dayfold ui | cat", "Enter", then="ui needs a terminal")
