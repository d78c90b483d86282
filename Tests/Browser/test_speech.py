"""Tests the microphone button, with Chromium's simulated microphone and a stand-in for whisper.cpp."""

from playwright.sync_api import expect

# It hears a task only in a WAV file that is mono, at 16 kHz, and not silent.
WHISPER = """#!/usr/bin/python3
import sys, wave
if "--help" not in sys.argv:
    sound = wave.open(sys.stdin.buffer)
    if (sound.getnchannels(), sound.getframerate()) == (1, 16000) and any(sound.readframes(sound.getnframes())):
        print(" Call Sam tomorrow at 2 p.m.")
"""


def test_a_spoken_task_is_previewed_and_then_added(app):
    app.open({"backlog.md": "- [ ] One\n"}, "/backlog")
    form = app.page.locator("main form.quick").first
    microphone = form.get_by_role("button", name="Speak a task")
    microphone.click()
    expect(app.page.get_by_text("install whisper.cpp")).to_be_visible()

    for name, text in {"bin/whisper-cli": WHISPER, ".local/share/dayfold/speech-model.bin": ""}.items():
        (app.home / name).parent.mkdir(parents=True, exist_ok=True)
        (app.home / name).write_text(text)
        (app.home / name).chmod(0o755)
    microphone.click()
    expect(microphone).to_have_attribute("aria-pressed", "true")
    # The simulated microphone beeps once a second.
    app.page.wait_for_timeout(1500)
    microphone.click()
    expect(form.locator(".understood")).to_contain_text("14:00")
    assert [task["title"] for task in app.run_json("list")] == ["One"]

    form.locator("[name=text]").press("Enter")
    expect(app.page.get_by_text("Added")).to_be_visible()
    assert {task["start"] for task in app.run_json("list")} == {None, "14:00"}
