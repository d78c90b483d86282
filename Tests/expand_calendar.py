"""Print what an iCalendar file holds between two dates, by a reader that shares nothing with Dayfold.

Usage: expand_calendar.py FILE FIRST LAST ZONE. Each line has a date, a time or "-", and a title.
"""

import sys
from datetime import date, datetime, timedelta
from pathlib import Path
from zoneinfo import ZoneInfo

import icalendar
import recurring_ical_events

path, first, last, zone = sys.argv[1:]
calendar = icalendar.Calendar.from_ical(Path(path).read_bytes())
margin = timedelta(days=2)
entries = recurring_ical_events.of(calendar, components=["VEVENT", "VTODO"]).between(
    date.fromisoformat(first) - margin, date.fromisoformat(last) + margin
)
for entry in entries:
    start, time = entry["DTSTART"].dt, "-"
    if isinstance(start, datetime):
        start = start.astimezone(ZoneInfo(zone)) if start.tzinfo else start
        start, time = start.date(), start.strftime("%H:%M")
    if first <= start.isoformat() <= last and entry.get("STATUS") != "CANCELLED":
        print(start, time, entry["SUMMARY"])
