format: 1
day_score: 50  # half of the habits make a day Non-Zero
categories:
  work: {color: blue, icon: 💼, keywords: [meeting, report]}
  home: {color: green, icon: 🏠}
phrases:
  after lunch: at 13:30
filters:
  pressing: priority:high or due:..tomorrow
templates:
  Sunday reset:
    - Laundry morning
    - Plan the week ~30m evening must-do
