// This module writes each date as the browser's locale does. `LocalDateStyle` in DayfoldWeb has the same styles.
import { findAll } from "./dom.js";

/** @type {Record<string, Intl.DateTimeFormatOptions>} */
const styles = {
  long: { weekday: "long", day: "numeric", month: "long", year: "numeric" },
  plain: { day: "numeric", month: "short", year: "numeric" },
  short: { weekday: "short", day: "numeric", month: "short" },
  shortWithYear: { weekday: "short", day: "numeric", month: "short", year: "numeric" },
  dayAndMonth: { day: "numeric", month: "short" },
  month: { month: "long", year: "numeric" },
  shortWeekday: { weekday: "short" },
};

/** @type {Map<string, Intl.DateTimeFormat>} */
const formats = new Map();

/**
 * A day of the plan belongs to no time zone, and the grid's day numbers are those of the Gregorian calendar.
 * @param {string} style
 */
function formatFor(style) {
  const options = { ...styles[style], timeZone: "UTC", calendar: "gregory" };
  const format = formats.get(style) || new Intl.DateTimeFormat(navigator.language, options);
  formats.set(style, format);
  return format;
}

/** @param {Document} page */
export function localizeDates(page) {
  for (const element of findAll(page, "time[data-style]")) {
    const date = new Date(element.getAttribute("datetime") || 0);
    const text = formatFor(element.dataset.style || "").format(date);
    if (element.textContent !== text) element.textContent = text;
  }
}
