// Embeds the files of Assets/ in the binary. To add a file, add an array and a row of the table.
#include "CWebAssets.h"

#pragma clang diagnostic ignored "-Wc23-extensions"

static const unsigned char base_css[] = {
#embed "Assets/base.css"
};
static const unsigned char frame_css[] = {
#embed "Assets/frame.css"
};
static const unsigned char controls_css[] = {
#embed "Assets/controls.css"
};
static const unsigned char tasks_css[] = {
#embed "Assets/tasks.css"
};
static const unsigned char habits_css[] = {
#embed "Assets/habits.css"
};
static const unsigned char print_css[] = {
#embed "Assets/print.css"
};
static const unsigned char main_js[] = {
#embed "Assets/main.js"
};
static const unsigned char lock_js[] = {
#embed "Assets/lock.js"
};
static const unsigned char dom_js[] = {
#embed "Assets/dom.js"
};
static const unsigned char morph_js[] = {
#embed "Assets/morph.js"
};
static const unsigned char navigation_js[] = {
#embed "Assets/navigation.js"
};
static const unsigned char actions_js[] = {
#embed "Assets/actions.js"
};
static const unsigned char feedback_js[] = {
#embed "Assets/feedback.js"
};
static const unsigned char forms_js[] = {
#embed "Assets/forms.js"
};
static const unsigned char polling_js[] = {
#embed "Assets/polling.js"
};
static const unsigned char dragging_js[] = {
#embed "Assets/dragging.js"
};
static const unsigned char shortcuts_js[] = {
#embed "Assets/shortcuts.js"
};
static const unsigned char gestures_js[] = {
#embed "Assets/gestures.js"
};
static const unsigned char preferences_js[] = {
#embed "Assets/preferences.js"
};
static const unsigned char icon_svg[] = {
#embed "Assets/icon.svg"
};
static const unsigned char icon_non_zero_svg[] = {
#embed "Assets/icon-non-zero.svg"
};
static const unsigned char manifest_json[] = {
#embed "Assets/manifest.json"
};
static const unsigned char week_css[] = {
#embed "Assets/week.css"
};
static const unsigned char rituals_css[] = {
#embed "Assets/rituals.css"
};
static const unsigned char copies_js[] = {
#embed "Assets/copies.js"
};
static const unsigned char dates_js[] = {
#embed "Assets/dates.js"
};
static const unsigned char finder_js[] = {
#embed "Assets/finder.js"
};
static const unsigned char grid_dragging_js[] = {
#embed "Assets/grid-dragging.js"
};
static const unsigned char history_js[] = {
#embed "Assets/history.js"
};
static const unsigned char outbox_js[] = {
#embed "Assets/outbox.js"
};
static const unsigned char placing_js[] = {
#embed "Assets/placing.js"
};
static const unsigned char quick_add_js[] = {
#embed "Assets/quick-add.js"
};
static const unsigned char voice_js[] = {
#embed "Assets/voice.js"
};
static const unsigned char requests_js[] = {
#embed "Assets/requests.js"
};
static const unsigned char selection_js[] = {
#embed "Assets/selection.js"
};
static const unsigned char service_worker_js[] = {
#embed "Assets/service-worker.js"
};
static const unsigned char steadiness_js[] = {
#embed "Assets/steadiness.js"
};
static const unsigned char waiting_js[] = {
#embed "Assets/waiting.js"
};

#define ASSET(name, bytes) {name, bytes, sizeof bytes}

static const dayfold_asset assets[] = {
    ASSET("base.css", base_css),
    ASSET("frame.css", frame_css),
    ASSET("controls.css", controls_css),
    ASSET("tasks.css", tasks_css),
    ASSET("habits.css", habits_css),
    ASSET("week.css", week_css),
    ASSET("rituals.css", rituals_css),
    ASSET("print.css", print_css),
    ASSET("main.js", main_js),
    ASSET("dom.js", dom_js),
    ASSET("lock.js", lock_js),
    ASSET("morph.js", morph_js),
    ASSET("navigation.js", navigation_js),
    ASSET("actions.js", actions_js),
    ASSET("feedback.js", feedback_js),
    ASSET("forms.js", forms_js),
    ASSET("polling.js", polling_js),
    ASSET("dragging.js", dragging_js),
    ASSET("shortcuts.js", shortcuts_js),
    ASSET("gestures.js", gestures_js),
    ASSET("preferences.js", preferences_js),
    ASSET("copies.js", copies_js),
    ASSET("dates.js", dates_js),
    ASSET("finder.js", finder_js),
    ASSET("grid-dragging.js", grid_dragging_js),
    ASSET("history.js", history_js),
    ASSET("outbox.js", outbox_js),
    ASSET("placing.js", placing_js),
    ASSET("quick-add.js", quick_add_js),
    ASSET("voice.js", voice_js),
    ASSET("requests.js", requests_js),
    ASSET("selection.js", selection_js),
    ASSET("service-worker.js", service_worker_js),
    ASSET("steadiness.js", steadiness_js),
    ASSET("waiting.js", waiting_js),
    ASSET("icon.svg", icon_svg),
    ASSET("icon-non-zero.svg", icon_non_zero_svg),
    ASSET("manifest.json", manifest_json),
};

const dayfold_asset *dayfold_asset_at(size_t index) {
    return index < sizeof assets / sizeof *assets ? &assets[index] : NULL;
}
