PRAGMA page_size = 512;
CREATE TABLE Habits (id, archived, color, freq_den, freq_num, highlight, name, position, reminder_days, reminder_hour,
    reminder_min, type, target_type, target_value, unit, uuid);
CREATE TABLE Repetitions (id, habit, timestamp, value, notes);
INSERT INTO Habits VALUES (1, 0, 0, 7, 1, 0, 'Run', 1, 127, NULL, NULL, 1, 0, 20.0, 'km', 'a'),
    (2, 0, 8, 3, 1, 0, 'Read', 0, 127, 21, 30, 0, 0, 0.0, '', 'b');
INSERT INTO Repetitions VALUES (1, 1, 1791849600000, 5500, 'wet'), (2, 2, 1791849600000, 2, NULL);
