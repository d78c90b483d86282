"""Tests the list of projects, a project's page, and prerequisites."""

from playwright.sync_api import expect

from harness import TODAY, at_both_sizes

FILES = {
    "projects/garden.md": "# Garden\n\nIt gets **sun**.\n\n## Beds\n- [x] Measure\n- [ ] Dig ~2h #outside ^dig\n"
    "- [ ] Plant ~1h after:dig,order due:2026-10-30 ^plant\n",
    TODAY: "- [ ] Order bulbs project:garden ^order\n",
}


def test_a_project_is_shown_renamed_archived_and_brought_back(app):
    app.open(FILES, "/projects")
    expect(app.by_key("Projects")).to_contain_text("3h+ left")
    app.click_link("garden")
    expect(app.titles("Planned on days")).to_have_text(["Order bulbs"])
    expect(app.titles("Beds")).to_have_text(["Measure", "Dig", "Plant"])
    expect(app.content.locator(".notes strong")).to_have_text("sun")
    app.click_link("Rename")
    app.submit("home/back yard", name="name")
    expect(app.content.get_by_role("heading", level=1)).to_have_text("home/back yard")
    app.submit("Water", within=app.content.locator(".quick").first)
    assert app.run_json("show", "water")["project"] == "home/back yard"
    app.click("Archive")
    app.confirm("Archive")
    expect(app.by_key("summary")).to_contain_text("Archived")
    assert app.run_json("project") == []
    app.click("Unarchive")
    assert app.run_json("project")[0]["open"] == 4


def test_a_project_is_added_and_a_tag_is_renamed(app):
    app.open(FILES, "/projects")
    app.click_link("Rename outside")
    app.submit("outdoors", name="name")
    expect(app.titles("Categories and tags")).to_have_text(["outdoors"])
    app.click_link("New project")
    app.submit("Kitchen", name="name")
    expect(app.by_key("summary")).to_contain_text("No tasks")


def test_one_prerequisite_is_removed(app):
    app.open(FILES, "/task/plant")
    app.click("Stop waiting for Dig (open)")
    expect(app.titles("Prerequisites")).to_have_text(["Order bulbs (open)"])


@at_both_sizes
def test_a_project_is_arranged_under_headings(app):
    app.open(FILES, "/project/garden")
    app.submit("Pond", name="heading")
    app.submit("Buy a liner", within=app.by_key("Pond"))
    app.click_link("Actions for Dig")
    app.click("Pond")
    app.click_link("Edit the notes of Pond")
    app.fill(notes="Ask the neighbours.")
    app.click("Save")
    expect(app.by_key("Pond")).to_contain_text("Ask the neighbours.")
    expect(app.titles("Pond")).to_have_text(["Buy a liner", "Dig"])
    app.drag("Dig", app.by_key("Pond").locator(".row").first, at=0.2)
    expect(app.titles("Pond")).to_have_text(["Dig", "Buy a liner"])
    assert "## Pond\n\nAsk the neighbours.\n\n- [ ] Dig ~2h" in app.read("projects/garden.md")
