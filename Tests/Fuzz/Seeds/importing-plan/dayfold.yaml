day_starts: "04:00"
