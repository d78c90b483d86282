"""Tests a page that stays open while the files or the date change."""

from playwright.sync_api import expect

from harness import TODAY

A_AND_B = "## Morning\n- [ ] A\n- [ ] B\n"


def stop_live_updates(app):
    """Hides all further changes from the page, until it sends an action."""
    revision = app.page.locator("#app").get_attribute("data-revision")
    with app.page.expect_response(lambda response: "frozen" in response.headers):
        app.page.route("**/pulse", lambda route: route.fulfill(json={"revision": revision}, headers={"frozen": "yes"}))


def test_a_save_shows_without_disturbing_typing(app):
    app.open({TODAY: A_AND_B})
    app.field("text").press_sequentially("Half a th")
    app.page.keyboard.press("ArrowLeft")
    app.write(TODAY, A_AND_B + "- [ ] C\n")
    app.write("projects/new.md", "- [ ] D due:2026-10-01\n")
    expect(app.titles("morning")).to_have_text(["A", "B", "C"])
    expect(app.titles("Overdue")).to_have_text(["D"])
    app.page.keyboard.type("!")
    expect(app.field("text")).to_have_value("Half a t!h")


def test_a_tick_on_an_old_page_finds_its_own_task(app):
    app.open({TODAY: A_AND_B})
    stop_live_updates(app)
    app.write(TODAY, "## Morning\n- [ ] C\n- [ ] A\n- [ ] B\n")
    app.tick("B")
    assert app.read().startswith("## Morning\n- [ ] C\n- [ ] A\n- [x] B done:09:10 ^")


def test_a_tick_on_a_task_that_has_changed_fails_and_refreshes_the_page(app):
    app.open({TODAY: A_AND_B})
    stop_live_updates(app)
    changed = "## Morning\n- [ ] A\n- [ ] B !high\n"
    app.write(TODAY, changed)
    app.tick("B")
    expect(app.toast).to_contain_text('"B" has changed since it was shown')
    expect(app.by_key("morning")).to_contain_text("High priority")
    expect(app.content.get_by_label("Complete B")).not_to_be_checked()
    assert app.read() == changed


def test_an_open_editor_never_overwrites_newer_work_unasked(app):
    app.open({TODAY: "- [ ] A ^aaa1\n  old\n"})
    app.click_link("A Notes")
    app.fill(notes="mine")
    theirs = "- [ ] A !high ^aaa1\n  theirs\n"
    app.write(TODAY, theirs)
    expect(app.field("priority")).to_have_value("high")
    app.click("Save")
    expect(app.sheet.get_by_role("alert")).to_contain_text('Notes is now "theirs"')
    assert app.read() == theirs
    app.click("Save")
    assert app.read() == "- [ ] A !high ^aaa1\n  mine\n"


def test_a_page_left_open_overnight_shows_the_new_day(app):
    app.open({TODAY: "## Morning\n- [ ] Water plants\n- [x] Lunch\n"}, now="2026-10-14T23:59")
    before = app.files()
    app.stop()
    expect(app.page.locator("#offline")).to_be_visible()
    app.start(now="2026-10-15T00:00")
    expect(app.content).to_contain_text("Thursday, 15 October 2026")
    expect(app.titles("morning")).to_have_count(0)
    app.click_link("Backlog, 1 task")
    expect(app.titles("yesterday")).to_have_text(["Water plants"])
    app.by_key("yesterday").locator("summary").click()
    expect(app.titles("yesterday")).to_be_hidden()
    assert app.files() == before


def test_a_problem_in_a_file_shows_a_banner_until_it_is_fixed(app):
    app.open({TODAY: "- [ ] A due:2026-02-30\n"})
    expect(app.by_key("banner")).to_contain_text(f"{TODAY}, line 1")
    app.click_link("Details")
    expect(app.sheet.locator("mark")).to_have_text("due:2026-02-30")
    app.write(TODAY, "- [ ] A\n")
    expect(app.sheet).to_contain_text("All is well")
    expect(app.page.locator("#main .banner")).to_have_count(0)


def test_a_conflict_copy_is_shown_and_merged_with_one_press(app):
    app.open({TODAY: A_AND_B})
    app.write(TODAY.replace(".md", ".sync-conflict-20261014-090000-ABCDEFG.md"), A_AND_B + "- [ ] C\n")
    expect(app.titles("morning")).to_have_text(["A", "B", "C"])
    expect(app.by_key("banner")).to_contain_text(f"Two devices changed {TODAY}")
    app.click("Merge")
    expect(app.by_key("banner")).to_have_count(0)
    assert app.files() == {TODAY: (A_AND_B + "- [ ] C\n").encode()}


def test_back_asks_before_it_discards_typing(app):
    app.open({TODAY: A_AND_B})
    app.page.evaluate("history.pushState(null, '', '/?again')")
    app.field("text").press_sequentially("Half a th")
    app.page.evaluate("history.back()")
    expect(app.page.get_by_text("Discard what you have typed?")).to_be_visible()
    app.page.keyboard.press("Escape")
    expect(app.field("text")).to_have_value("Half a th")
