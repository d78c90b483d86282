- title: Standup
  type: event
  time: 09:30-10:00
  repeat: every weekday
- title: Put the recycling out
  repeat: every week
  since: 2026-10-15
  region: evening
  tags: [home]
