- title: Lisbon
	date: 2027-04-02
	icon: ✈️
	color: #ff9500
- Title: Leap day
  Date: 2024-02-29
  Repeat: yearly
- title: no
  date: 03/01/2027
  icon: airplane
  color: teal
- title: Moved in
  date: 1 Dec 2026
