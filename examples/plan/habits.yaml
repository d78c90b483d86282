- name: Meditate
  icon: 🧘
- name: Pushups
  type: count
  minimum: 8
  goal: 20
  icon: 💪
  earlier:
    - {until: 2026-10-11, minimum: 5}  # five had become too easy
- name: Reading
  type: time
  minimum: 20m
  icon: 📖
