- name: Meditate
  since: 2026-12-18
  icon: 🧘
  color: #ff9500
  category: mind
  remind: 07:30
- name: Pushups
  type: count
  minimum: 8
  goal: 20
  unit: reps
  aliases: [Push-ups]
  earlier:
    - {until: 2026-12-22, minimum: 5}
- name: Reading
  type: time
  minimum: 20m
  repeat: 3 times a week
  since: 2026-12-20
- name: Coffee
  type: count
  maximum: 2.5
  since: 2026-12-22
- name: Walk
  type: time
  minimum: 30m
  repeat: every mon, wed, fri
  health: exercise
  since: 2026-12-14
  pauses: [{since: 2026-12-14, until: 2026-12-16}, 2026-12-18]
- name: Journal
  since: 2026-12-20
  until: 2026-12-21
