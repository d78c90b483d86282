"""Tests selecting several tasks, finding anything, and adding quickly."""

from playwright.sync_api import expect

from harness import TODAY, TOMORROW, at_both_sizes

FILES = {
    "backlog.md": "".join(
        f"- [ ] {title} due:2026-10-12 #errands ^{title.lower()}\n" for title in ("One", "Two", "Six")
    ),
    "projects/garden.md": "The fence gets sun.\n\n- [ ] Order bulbs\n",
}


def dates(app):
    return {task["title"]: task["day"] for task in app.run_json("list", "#errands")}


def press_plus(app):
    app.page.locator("#tabs .new").click()
    expect(app.sheet.locator("[name=text]")).to_be_focused()


@at_both_sizes
def test_selected_tasks_change_together_and_are_undone_together(app):
    app.open(FILES, "/backlog")
    app.click_link("Actions for One")
    app.click("Select")
    app.by_key("six").click()
    app.click_link("Actions", within=app.page.locator("#selection"))
    app.sheet.get_by_role("button", name="Weekend").click()
    app.wait_until_idle()
    assert dates(app) == {"One": "2026-10-17", "Two": None, "Six": "2026-10-17"}
    app.click("Undo", within=app.toast)
    assert app.read("backlog.md") == FILES["backlog.md"]


def test_the_keyboard_selects_and_sets_a_field(app):
    app.open(FILES, "/backlog")
    app.press_keys("j", "s", "j", "s", "m")
    app.fill(priority="high")
    app.click("Set for all")
    assert app.read("backlog.md").count("!high") == 2


@at_both_sizes
def test_all_overdue_tasks_are_rescheduled_and_show_their_day(app):
    app.open(FILES)
    app.click_link("Reschedule all")
    app.sheet.get_by_role("button", name="Tomorrow").click()
    app.wait_until_idle()
    expect(app.by_key("Overdue").locator(".facts", has_text="Tomorrow")).to_have_count(3)
    assert set(dates(app).values()) == {"2026-10-15"}


@at_both_sizes
def test_anything_is_found_in_spite_of_a_typo(app):
    app.open(FILES)
    for typed, heading in [("bubls", "Order bulbs"), ("fence", "garden"), ("timeshet", "Stats")]:
        if app.is_phone:
            app.click_link("Find", within=app.page.locator("#bar"))
        else:
            app.press_keys("Control+k")
        app.submit(typed, name="q")
        expect(app.page.get_by_role("heading", name=heading, level=1)).to_be_visible()
        app.press_keys("Escape")


@at_both_sizes
def test_plus_opens_one_line_that_adds_to_what_is_open(app):
    app.open(FILES, "/?day=2026-10-15")
    press_plus(app)
    expect(app.sheet.locator("input:visible")).to_have_count(1)
    app.field("text").fill("Stamps #err")
    app.click("#errands")
    app.click("Add")
    assert "Stamps #errands" in app.read(TOMORROW)
    app.go_to("/project/garden")
    press_plus(app)
    app.submit("Rake")
    assert "Rake" in app.read("projects/garden.md")
    app.open_tab("Backlog")
    press_plus(app)
    app.field("text").fill("Seeds project:g")
    expect(app.sheet.get_by_role("button", name="project:garden")).to_be_visible()
    app.press_keys("Tab", "Enter")
    assert app.run_json("show", "seeds")["project"] == "garden"


def test_pasted_lines_become_tasks(app):
    app.open(FILES)
    app.page.context.grant_permissions(["clipboard-write"])
    app.page.evaluate("navigator.clipboard.writeText('- Milk\\r\\n\\r\\n2. Bread tomorrow')")
    app.field("text").press("Control+v")
    app.confirm("Add them")
    expect(app.toast).to_contain_text("Added 2 tasks")
    assert "] Milk" in app.read(TODAY)
    assert "] Bread" in app.read(TOMORROW)


def test_a_date_is_picked(app):
    app.open(FILES, "/task/one")
    app.by_key("due").locator("[data-picks]").fill("2026-11-03")
    app.click("Save")
    assert "One due:2026-11-03" in app.read("backlog.md")


def test_a_pasted_list_that_is_refused_names_the_line_and_stays(app):
    app.open(FILES)
    app.page.context.grant_permissions(["clipboard-write"])
    app.page.evaluate("navigator.clipboard.writeText('Milk\\n#tag')")
    app.field("text").press("Control+v")
    app.confirm("Add them")
    expect(app.toast).to_contain_text('In the line "#tag"')
    expect(app.field("text")).to_have_value("Milk #tag")
