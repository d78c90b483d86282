"""Tests settings, reminders, signing out, import, export and backups."""

from playwright.sync_api import expect

from harness import TODAY, example_files


def test_each_setting_is_saved_as_it_changes(app):
    app.open({"dayfold.yaml": "day_score: 10  # gentle\n", "backlog.md": "- [ ] Other\n"}, "/settings")
    for _ in range(9):
        app.field("day_score").press("ArrowRight")
    app.fill(theme="dark")
    app.click("Lock Complementary until the Must-Do is done", "switch")
    app.submit("2", name="limits.misc")
    expect(app.page.locator("html")).to_have_css("color-scheme", "dark")
    saved = "day_score: 55  # gentle\ntheme: dark\nlock_complementary: true\nlimits: {misc: 2}\n"
    assert app.read("dayfold.yaml") == saved
    app.submit("noon-ish", name="regions.evening")
    expect(app.by_key("regions.evening").get_by_role("alert")).to_contain_text("noon-ish")
    assert app.read("dayfold.yaml") == saved


def test_categories_phrases_and_the_history_of_changes(app):
    app.open({"backlog.md": "- [ ] Other\n"}, "/settings")
    app.click_link("New category")
    app.fill(tag="work", keywords="meeting, report", color="indigo")
    app.click("Add")
    app.fill(words="after lunch", meaning="at 13:30")
    app.click("Teach")
    task = app.run_json("add", "Team meeting after lunch", "--dry-run")
    assert (task["tags"], task["start"]) == (["work"], "13:30")
    app.click_link("Recent changes")
    app.click('Undo phrase save "after lunch"')
    assert app.run_json("phrase") == []


def test_a_reminder_is_shown_once_and_leads_to_its_task(app):
    app.page.add_init_script(
        """window.shown = [];
        window.Notification = class extends EventTarget {
            static permission = "granted";
            static async requestPermission() {}
            constructor(title) { super(); this.title = title; shown.push(this); document.body.dataset.told = ""; }
        }"""
    )
    app.open({TODAY: "- [ ] 09:10 Call John\n", "dayfold.yaml": "reminders: {summary: off}\n"}, "/settings")
    app.click("Show reminders in this browser while it is open", "switch")
    expect(app.page.locator("[data-told]")).to_be_attached()
    assert app.page.evaluate("shown.map(notice => notice.title)") == ["09:10 Call John"]
    app.page.evaluate("shown[0].dispatchEvent(new Event('click'))")
    expect(app.sheet.locator("h1")).to_have_text("Call John")
    assert app.run_json("remind", "--dry-run") == []
    app.click("In 1 hour")
    expect(app.toast).to_contain_text("Snoozed until 10:10")
    app.environment["DAYFOLD_NOW"] = "2026-10-14T10:10"
    assert [notice["title"] for notice in app.run_json("remind", "--dry-run")] == ["09:10 Call John"]


def test_a_new_plan_is_set_up_in_one_screen(app):
    app.open({})
    app.click("Quick setup first")
    app.fill(theme="dark")
    app.click("Add Wind Down")
    app.click_link("Go to Today")
    expect(app.by_key("habits").locator(".title")).to_have_text(["Read", "Meditate", "Journal"])
    assert app.run_json("config", "theme") == "dark"


def test_a_browser_hides_finished_tasks_and_leaves_the_plan_alone(app):
    app.open({TODAY: "## Morning\n- [x] A\n- [ ] B\n"}, "/settings")
    before = app.files()
    app.click("Hide finished tasks in the regions", "switch")
    app.go_to("/region/morning")
    expect(app.titles().locator("visible=true")).to_have_text(["B"])
    assert app.files() == before


def test_signing_out_invalidates_the_cookie_and_the_link(app):
    app.open(example_files(), "/settings")
    app.click_link("Non-Zero Philosophy")
    expect(app.sheet).to_contain_text("Do not let a day become zero.")
    app.click("Close")
    app.click("Sign out")
    app.confirm("Sign out")
    expect(app.page.locator("h1")).to_have_text("You are signed out")
    assert app.page.context.cookies() == []
    assert app.page.goto(app.link).status == 401
    printed = [app.process.stdout.readline() for _ in range(2)]
    app.page.goto(printed[-1].split()[-1])
    expect(app.page.locator("#screen h1")).to_have_text("Today")


def test_the_page_can_be_installed_and_printed(app):
    app.open(example_files())
    manifest = app.page.context.new_cdp_session(app.page).send("Page.getAppManifest")
    assert (manifest["errors"], manifest["manifest"]["display"]) == ([], "kStandalone")
    app.page.emulate_media(media="print")
    expect(app.page.locator("#tabs")).to_be_hidden()
    expect(app.titles("morning").first).to_be_visible()


def upload(app, label, name, content):
    app.content.get_by_label(label).set_input_files({"name": name, "mimeType": "text/plain", "buffer": content})
    expect(app.sheet).to_be_visible()


def download_file(app):
    with app.page.expect_download() as download:
        app.click_link("Save ")
    app.click("Close")
    return download.value.path().read_bytes()


def test_an_import_is_shown_first_and_an_export_is_download_file(app):
    app.open({"backlog.md": "- [ ] Other\n"}, "/settings")
    upload(app, "Import", "todo.txt", b"(A) Call the bank due:2026-10-20\n")
    expect(app.sheet).to_contain_text("1 task from todo.txt")
    assert app.read("backlog.md") == "- [ ] Other\n"
    app.click("Import")
    assert "Call the bank !high due:2026-10-20" in app.read("backlog.md")
    app.click_link("Export")
    app.click_link("iCalendar")
    assert b"SUMMARY:Call the bank" in download_file(app)


def test_a_backup_is_restored_after_confirmation_and_that_can_be_undone(app):
    app.open(example_files(), "/settings")
    before = app.files()
    app.click_link("Back up")
    backup = download_file(app)
    app.write("backlog.md", "- [ ] Newer\n")
    upload(app, "Restore", "plan.zip", backup)
    expect(app.by_key("Replaced")).to_contain_text("backlog.md")
    app.click("Restore")
    assert app.files() == before
    app.click("Undo", within=app.toast)
    assert app.read("backlog.md") == "- [ ] Newer\n"
