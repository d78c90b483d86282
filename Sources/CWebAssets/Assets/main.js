// The server draws everything. These modules fetch what it draws, and put it in place.
import { watchActions } from "./actions.js";
import { watchDragging } from "./dragging.js";
import { watchForms } from "./forms.js";
import { watchGestures } from "./gestures.js";
import { watchKeys } from "./keys.js";
import { keepCurrent } from "./live.js";
import { watchPreferences } from "./preferences.js";
import { drawn, watchNavigation } from "./views.js";

watchNavigation();
watchActions();
watchForms();
watchDragging();
watchGestures();
watchKeys();
watchPreferences();
keepCurrent();
drawn();
