"""A plan that has been in use for some weeks, with nine tasks and eight habits on Wednesday 14 October 2026."""

import datetime
import random

from harness import TODAY

FILES = {
    "dayfold.yaml": """format: 1
capture: auto
hours:
  default: [mon-fri 09:00-12:30, mon-fri 13:30-17:30]
  home: [mon-fri 18:00-20:00, sat-sun 10:00-16:00]
categories:
  work: {color: blue, icon: 💼}
  home: {color: green, icon: 🏠}
""",
    "habits.yaml": """- {name: Meditate, icon: 🧘}
- {name: Pushups, type: count, minimum: 8, goal: 20, icon: 💪}
- {name: Reading, type: time, minimum: 20m, icon: 📖}
- {name: Steps, type: count, minimum: 8000, icon: 🚶}
- {name: Water, type: count, minimum: 6, unit: glasses, icon: 💧}
- {name: Coffee, type: count, maximum: 3, icon: ☕}
- {name: Portuguese, icon: 💬}
- {name: Floss, icon: 🦷}
""",
    "routines.yaml": """- {title: Standup, type: event, time: 09:30-10:00, repeat: every weekday, since: 2026-09-01}
- {title: Choir, type: event, time: 18:30-20:00, repeat: every thursday, since: 2026-09-01}
- {title: Put the recycling out, repeat: every week, since: 2026-10-15, region: evening, tags: [home]}
""",
    "countdowns.yaml": "- {title: Lisbon, date: 2026-11-06, icon: ✈️, color: teal}\n",
    "backlog.md": """# Backlog

- [ ] Write the grant report ~6h #work due:2026-10-20 added:2026-10-05 ^grant
- [ ] Prepare the workshop ~4h #work due:2026-10-22 added:2026-10-08 ^workshop
- [ ] Return the library books ~20m #home due:2026-10-13 added:2026-10-02 ^books
- [ ] Renew the passport ~45m added:2026-08-20 ^passport
- [ ] Sort the holiday photos ~2h #home added:2026-09-01 ^photos
""",
    "projects/garden.md": """# Garden

The bed by the fence gets sun until about three.

## Autumn
- [x] Measure the beds #home done:2026-10-04T11:00 ^measure
- [ ] Order bulbs ~20m #home ^order
- [ ] Plant the bulbs ~2h #home after:order due:2026-10-31 ^plant

## Spring
- [ ] Build a cold frame ~3h #home wait:2027-02-01 ^frame
""",
    "projects/website.md": """# Website

- [x] Choose a typeface #work done:2026-10-07T15:00 ^typeface
- [ ] Draft the home page ~3h #work due:2026-10-23 ^draft
- [ ] Take new photographs ~1h30m #work ^shoot
""",
    TODAY: """# Wednesday 14 October 2026

## Events
- 12:30-13:30 Lunch with Ana ^lunch

## Morning
### Must-do
- [/] Finish the proposal ~2h #work started:08:45 ^proposal
  - [x] Outline
  - [ ] Costs
### Complementary
- [x] Reply to emails done:08:41 ^emails
- [ ] Book the train ~15m ^train
### Misc
- [ ] Water the plants ~10m #home ^plants

## Afternoon
### Must-do
- [ ] 14:00-14:45 Call the printer !high ^printer
### Complementary
- [ ] Review the budget ~45m #work due:2026-10-15 ^budget
### Misc
- [ ] Send the minutes ~15m #work ^minutes

## Evening
### Must-do
- [ ] Cook for Friday ~1h #home ^cook
### Misc
- [ ] Ring the plumber ~10m #home ^plumber

## Habits
- [x] 07:04:18 Meditate
- 07:10:32 Pushups: 10
- Reading: 10m
- Steps: 2400
- Water: 2
- Coffee: 1
""",
    "days/2026/2026-10-15.md": """## Events
- 14:00-15:30 Design review ^review

## Time blocks
- 10:00-12:00 Write the grant report for:grant
""",
    "days/2026/2026-10-16.md": "- [ ] Pay the rent ~10m ^rent\n\n## Events\n- 11:00-12:00 Dentist ^dentist\n",
    "days/2026/2026-10-17.md": "## Events\n- Ana's birthday\n- 13:00-16:00 Picnic\n",
}

CHORES = ["Clear the inbox", "Update the roadmap", "Check the invoices", "Fix the sign-up form", "Plan the sprint"]


def past_day(day, chance):
    tasks = [
        f"- [x] {title} ~1h spent:{chance.randint(8, 20) * 5}m #work done:{10 + index}:15\n"
        for index, title in enumerate(chance.sample(CHORES, 3))
    ]
    habits = ["[x] Meditate", "Pushups: 12", "Reading: 25m", "Steps: 9100", "Water: 6", "Coffee: 2", "[x] Floss"]
    text = "## Habits\n" + "".join(f"- {entry}\n" for entry in habits if chance.random() < 0.85)
    if day.weekday() < 5:
        text = f"## Morning\n### Must-do\n{tasks[0]}### Misc\n{''.join(tasks[1 : chance.randint(1, 3)])}\n{text}"
        text += f"\n## Time log\n- 10:00-{chance.randint(11, 13)}:15 Client work #work\n"
    return text


def lived_in_files():
    chance = random.Random(1)
    days = [datetime.date(2026, 10, 14) - datetime.timedelta(age) for age in range(1, 24)]
    files = {f"days/2026/{day}.md": past_day(day, chance) for day in days}
    files["days/2026/2026-10-13.md"] += "\n## Afternoon\n- [ ] Send the invoice ~15m #work ^invoice\n"
    return files | FILES
