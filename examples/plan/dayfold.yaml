format: 1
day_score: 50  # half of the habits make a day Non-Zero
categories:
  work: {color: blue, icon: 💼}
  home: {color: green, icon: 🏠}
