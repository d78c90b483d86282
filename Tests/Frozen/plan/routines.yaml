- id: rent
  title: Pay rent
  repeat: every month on the 31st
  since: 2026-10-31
  region: morning
  bucket: must-do
  priority: !high
  estimate: 10m
  tags: [#home]
  notes: From the joint account.
  subtasks: [Transfer, File the receipt]
  remind: 08:00
  at: desk
  due: 17:00
- &daily
  title: Take vitamins
  repeat: every day
  since: 2026-12-23
  until: 2026-12-27
  missed: drop
- <<: *daily
  title: Feed the fish
  missed: all
  except: [2026-12-24]
- title: Descale the kettle
  repeat: 10 days after done
  since: 2026-12-20
- title: Standup
  type: event
  time: 09:30-10:00
  repeat: every weekday
  since: 2026-12-24
  until: 2026-12-29
  earlier:
    - {until: 2026-12-24, time: 09:00-09:15}
- title: Lesson
  type: event
  time: 12:00-13:00
  zone: America/New_York
  repeat: every week
  since: 2026-12-19
  count: 2
