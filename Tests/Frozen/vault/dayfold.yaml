day_file: Journal/%Y_%m_%d.md
day_starts: "10:00"
backlog_since: 2026-12-01
ignore_headings: [Packing]
