# Every setting has a value that is not its default. The vault has those for adopted notes.
format: 1
week_starts: sunday
regions: {morning: "06:00", afternoon: 12:30, evening: "18:00", ends: "22:00"}
limits: {must-do: 2, complementary: 4, misc: 6, backlog: 40}
Lock_Complementary: yes
day_score: 50
streak_tasks: 2
badge: no
theme: dark
sounds: true
date_order: dmy
categories:
  work: {color: blue, icon: 💼, keywords: [invoice]}
phrases:
  payday: the 28th
filters:
  pressing: priority:high or due:..2026-12-28
templates:
  Sunday reset:
    - Laundry morning
    - {title: Plan the week, region: evening, bucket: must-do}
reminders: {enabled: true, before: 5m, overdue: false, summary: "07:30", review: off, quiet: 22:00-07:00}
kept_by_another_program: [a, b]
