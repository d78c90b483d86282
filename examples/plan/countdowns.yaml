- title: Lisbon
  date: 2026-10-24
  icon: airplane
  color: orange
- title: Half marathon
  date: 2026-12-06
  icon: 🏃
  color: green
- title: Moved in
  date: 2026-10-11
  icon: 🏠
  color: teal
