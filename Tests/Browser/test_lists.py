"""Tests sorting, grouping, the context, and finding a task that fits."""

from playwright.sync_api import expect

from harness import TODAY

FILES = {
    "dayfold.yaml": "filters:\n  work: '#work'\n",
    TODAY: "- [ ] Laundry ~1h\n",
    "backlog.md": "- [ ] Report #work ~2h\n- [ ] Invoice #work ~10m energy:low\n- [ ] Stamps #home ~5m at:town\n",
}


def test_the_backlog_is_sorted_grouped_and_filtered(app):
    app.open(FILES, "/backlog")
    app.content.get_by_text("Filter and sort").click()
    app.fill(sort="estimate")
    expect(app.titles()).to_have_text(["Stamps", "Invoice", "Report"])
    app.fill(group="tag")
    expect(app.titles("section work")).to_have_text(["Invoice", "Report"])
    app.fill(filter="#wrok")
    expect(app.content.get_by_role("status")).to_contain_text('did you mean "#work"?')


def test_a_context_lasts_until_it_is_cleared(app):
    app.open(FILES, "/tasks?filter=@work")
    app.click("Use as context")
    app.go_to("/backlog")
    expect(app.by_key("context")).to_contain_text("Context: work")
    expect(app.titles()).to_have_text(["Report", "Invoice"])
    app.click("Clear context")
    expect(app.titles()).to_have_count(3)


def test_a_task_is_found_for_the_time_and_the_place(app):
    app.open(FILES)
    app.content.get_by_text("Why this one?").click()
    app.click_link("Find a task that fits")
    app.fill(**{"for": "20m", "at": "town"})
    expect(app.titles()).to_have_text(["Stamps", "Invoice"])
