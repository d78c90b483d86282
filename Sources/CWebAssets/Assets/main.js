// The server renders all HTML. These modules send actions to it, fetch its pages, and update the document.
import { watchActions } from "./actions.js";
import { watchDragging } from "./dragging.js";
import { watchForms } from "./forms.js";
import { watchGestures } from "./gestures.js";
import { watchLock } from "./lock.js";
import { afterRender, watchNavigation } from "./navigation.js";
import { startPolling } from "./polling.js";
import { watchPreferences } from "./preferences.js";
import { watchShortcuts } from "./shortcuts.js";

watchNavigation();
watchActions();
watchForms();
watchDragging();
watchGestures();
watchShortcuts();
watchPreferences();
watchLock();
startPolling();
afterRender();
