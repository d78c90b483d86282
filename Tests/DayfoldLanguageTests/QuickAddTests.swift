import DayfoldLanguage
import DayfoldModel
import DayfoldSystem
import TestSupport
import Testing

/// Parses a line at 09:00 on Friday 25 December 2026, and returns the title and the recognized fields, joined by `|`.
private func parse(
    _ text: String, order: DateOrder? = .dayFirst, settings: Settings = Settings(), given: Set<QuickAdd.Part> = []
) throws -> String {
    let context = PhraseContext(
        now: PlanDateTime(day("2026-12-25"), ClockTime(hour: 9)), settings: settings, localeOrder: order)
    let parsed = try QuickAdd(parsing: text, context: context, given: given)
    let fields = parsed.fields
    let parts: [String?] = [
        fields.title, parsed.day?.description, fields.timeRange?.description, parsed.region?.rawValue,
        parsed.bucket?.rawValue,
        fields.due.map { "due \($0)" }, fields.estimate?.formattedDuration, fields.priority?.rawValue,
        parsed.recurrence?.description,
        parsed.until.map { "until \($0)" }, parsed.count.map { "\($0) times" },
    ]
    return
        (parts.compactMap(\.self) + fields.tags.map { "#" + $0 } + parsed.keyedValues.map { "\($0):\($1)" }.sorted())
        .joined(separator: "|")
}

@Suite struct QuickAddTests {
    @Test(arguments: [
        ("Lunch tomorrow 1pm at Nando's", "Lunch at Nando's|2026-12-26|13:00"),
        ("Dentist thursday 4pm with Tom", "Dentist with Tom|2026-12-31|16:00"),
        ("Pitch thursday 10-11:30 at their office", "Pitch at their office|2026-12-31|10:00-11:30"),
        ("Book a holiday sometime next week", "Book a holiday|2026-12-28"),
        ("Prepare for thursday 4pm with Tom", "Prepare for thursday 4pm with Tom"),
        ("Cancel thursday 4pm with Tom", "Cancel thursday 4pm with Tom"),
        ("Move thursday 4pm with Tom to friday", "Move thursday 4pm with Tom to friday"),
        ("Check thursday 4pm with Tom tomorrow", "Check thursday 4pm with Tom|2026-12-26"),
        ("Tomorrow check thursday 4pm with Tom", "check thursday 4pm with Tom|2026-12-26"),
        ("Book table saturday 7pm at Nando's tomorrow", "Book table saturday 7pm at Nando's|2026-12-26"),
        ("Lunch thursday 1pm with Sun Li", "Lunch with Sun Li|2026-12-31|13:00"),
        ("Lunch thursday 1pm with Tom about Monday launch", "Lunch with Tom about Monday launch|2026-12-31|13:00"),
        ("Book club thursday 7pm at Anna's", "Book club at Anna's|2026-12-31|19:00"),
        ("Book a table for next Friday", "Book a table for next Friday"),
        ("Book a table for Friday at 7pm", "Book a table for Friday at 7pm"),
        ("Buy cake for next Saturday tomorrow", "Buy cake for next Saturday|2026-12-26"),
        ("Parents evening 6-8pm", "Parents evening|18:00-20:00"),
        ("Visit Rome sometime", "Visit Rome sometime"),
    ])
    func aDayCanHaveOrdinaryWordsAroundIt(line: String, expected: String) throws {
        #expect(try parse(line) == expected)
    }

    @Test(arguments: [
        ("fri", "2026-12-25"), ("Thurs", "2026-12-31"), ("on sat", "2026-12-26"), ("next Friday", "2027-01-01"),
        ("next monday", "2026-12-28"),
        ("this Sunday", "2026-12-27"), ("Tuesday of next week", "2026-12-29"), ("next week on Wednesday", "2026-12-30"),
        ("Friday after next", "2027-01-08"), ("the day after tomorrow", "2026-12-27"), ("tmrw", "2026-12-26"),
        ("next week", "2026-12-28"),
        ("next month", "2027-01-01"), ("this weekend", "2026-12-26"), ("March 3", "2027-03-03"),
        ("3rd of March", "2027-03-03"),
        ("May twenty-first", "2027-05-21"), ("the twenty second of June", "2027-06-22"), ("Dec. 24th", "2027-12-24"),
        ("25 Dec", "2026-12-25"),
        ("Mon, Jan 4, 2027", "2027-01-04"), ("June 1 twenty twenty-eight", "2028-06-01"), ("29 Feb", "2028-02-29"),
        ("3/4", "2027-04-03"),
        ("3.4.2027", "2027-04-03"), ("4/22", "2027-04-22"), ("3/4/28", "2028-04-03"), ("2027-03-04", "2027-03-04"),
        ("the 18th", "2027-01-18"),
        ("on the 25th", "2026-12-25"), ("the 20th of next month", "2027-01-20"),
        ("the first Friday of March", "2027-03-05"),
        ("the last monday in may", "2027-05-31"), ("second Sunday", "2027-01-10"), ("in two weeks", "2027-01-08"),
        ("in a fortnight", "2027-01-08"),
        ("in a couple of days", "2026-12-27"), ("in 2 months", "2027-02-25"), ("in 3 business days", "2026-12-30"),
        ("in a week's time", "2027-01-01"), ("3 days from tomorrow", "2026-12-29"), ("a week on Monday", "2027-01-04"),
        ("2 days before 1 March", "2027-02-27"), ("two Fridays from now", "2027-01-08"), ("end of month", "2026-12-31"),
        ("at the end of next month", "2027-01-31"), ("end of week", "2026-12-27"), ("mid March", "2027-03-16"),
    ])
    func aDayIsParsed(phrase: String, expected: String) throws {
        #expect(try parse("Call Sam " + phrase) == "Call Sam|" + expected)
    }

    @Test(arguments: [
        ("9a", "09:00"), ("8.30pm", "20:30"), ("noon", "12:00"), ("at 12am", "2026-12-26|00:00"), ("14:00", "14:00"),
        ("at 3", "15:00"), ("at 10", "10:00"),
        ("at 7", "19:00"), ("at 7:30", "07:30"), ("2:30", "14:30"), ("02:30", "02:30"), ("@5pm", "17:00"),
        ("1140 a.m.", "11:40"),
        ("at seven thirty pm", "19:30"), ("half past eight", "08:30"), ("quarter to nine in the evening", "20:45"),
        ("6 o'clock", "18:00"),
        ("2-3pm", "14:00-15:00"), ("11-1pm", "11:00-13:00"), ("9:30-10", "09:30-10:00"),
        ("from 10pm to 2am", "22:00-02:00"),
        ("between 2 and 4pm", "14:00-16:00"), ("end of day", "23:00"), ("morning at 7", "07:00"),
        ("tonight around 7", "2026-12-25|19:00"),
        ("tonight at 1", "2026-12-26|01:00"), ("at midnight", "2026-12-26|00:00"),
        ("in half an hour", "2026-12-25|09:30"),
        ("in 16 hours", "2026-12-26|01:00"), ("tomorrow from 9 to 5", "2026-12-26|09:00-17:00"),
        ("tomorrow at 7", "2026-12-26|07:00"),
        ("morning", "morning"), ("tomorrow afternoon", "2026-12-26|afternoon"), ("monday night", "2026-12-28|evening"),
        ("evening must-do", "evening|must-do"), ("by monday", "due 2026-12-28"),
        ("due tomorrow at 5pm", "due 2026-12-26T17:00"),
        ("by 5pm on monday", "due 2026-12-28T17:00"), ("tomorrow by 5pm", "2026-12-26|due 2026-12-26T17:00"),
        ("by EOD", "due 2026-12-25T23:00"),
        ("on 5 May by 3 June", "2027-05-05|due 2027-06-03"), ("within 3 days", "due 2026-12-28"), ("45m", "45m"),
        ("for an hour and a half", "1h30m"),
        ("takes 2 hours", "2h"), ("ASAP", "high"), ("important", "high"), ("low priority", "low"),
        ("~1h !low #a #b", "1h|low|#a|#b"),
        ("due:2027-01-05T10:00 at:home", "due 2027-01-05T10:00|at:home"), ("someday", "wait:someday"),
        ("daily", "every day"), ("every day except Sunday", "every mon, tue, wed, thu, fri, sat"),
        ("Jan 8 - 3pm", "2027-01-08|15:00"), ("(20 min)", "20m"), ("before Jan 10", "due 2027-01-10"),
        ("first thing Monday", "2026-12-28|morning"),
        ("every other Friday", "every 2 weeks on friday"), ("on Mondays and Thursdays", "every mon, thu"),
        ("every night at 9", "21:00|every day"),
        ("every morning", "morning|every day"),
        ("on the 1st and 15th of every month", "every month on the 1st and 15th"),
        ("every 3 days starting monday for 5 times", "2026-12-28|every 3 days|5 times"),
        ("weekly until June", "every week|until 2027-06-30"),
    ])
    func otherFieldsAreParsed(phrase: String, expected: String) throws {
        #expect(try parse("Call Sam " + phrase) == "Call Sam|" + expected)
    }

    @Test(arguments: [
        "Ask if I may leave", "Plan Friday party games", "Call John tomorrow about the budget", "Friday report",
        "Morning pages", "Weekly review",
        "Enjoy the sun", "Put on sun cream", "Buy cake for Saturday", "This is not urgent",
        "Important documents to file", "Movie night",
        "Meet at 10 Downing Street", "Fix the light on the 2nd floor", "Raise prices by 10", "Run 100m", "Buy 2 apples",
        "Read pages 2-3",
        "Update to 1.2.10", "Staff the desk 24/7", "Book seat 12A", "Visit apt 4a", "Read chapter 3/4",
        "Call Sam (the plumber)", "Email Marc 3 files", "Call April", "Fix #12 in C#",
        "Count from 9 to 5",
        "Read tomorrow's paper", "Open https://example.com/friday", "Watch \"Next Friday\"", "Explain `due:friday`",
        "Ask why Feb 30 is no day",
        "Note due:dates", "Wait until June", "Tomorrow", "Two  spaces stay",
    ])
    func ordinaryWordsStayInTheTitle(text: String) throws {
        #expect(try parse(text) == text)
    }

    @Test(arguments: [
        ("Call John tomorrow at 2pm urgent", "Call John|2026-12-26|14:00|high"),
        ("Tomorrow call mum", "call mum|2026-12-26"),
        ("Dinner at 7 tomorrow", "Dinner|2026-12-26|19:00"), ("Monday: report", "report|2026-12-28"),
        ("14:00 Call John", "Call John|14:00"),
        ("Meet Bob on Monday about it", "Meet Bob about it|2026-12-28"),
        ("Meet at 10 with Bob", "Meet with Bob|10:00"),
        ("Email Anna, tomorrow, important", "Email Anna|2026-12-26|high"),
        ("Call John - tomorrow", "Call John|2026-12-26"),
        ("Turn the heating on tomorrow", "Turn the heating on|2026-12-26"),
        ("Stop by tomorrow", "Stop by|2026-12-26"), ("Swap Monday Tuesday", "Swap Monday|2026-12-29"),
        ("Buy #shop milk", "Buy milk|#shop"),
        ("\"Plan Friday\" tomorrow", "Plan Friday|2026-12-26"), ("Plan \\tomorrow", "Plan tomorrow"),
        ("Café 日本 🎉 9a", "Café 日本 🎉|09:00"),
    ])
    func theTitleIsTheTextThatIsNotRecognized(text: String, expected: String) throws {
        #expect(try parse(text) == expected)
    }

    @Test func aNumericDateIsNeverGuessed() throws {
        #expect(try parse("Pay 3/4", order: .monthFirst) == "Pay|2027-03-04")
        #expect(try parse("Pay 3/4", order: nil) == "Pay 3/4")
        for text in [
            "Pay on 3/4", "Pay 3/4/2027", "Pay Feb 30", "Pills at 8am and 8pm", "Pay by 31 June or else",
            "Pay due:2027-02-30",
        ] {
            #expect(throws: PlanError.self, "\(text)") { try parse(text, order: nil) }
        }
    }

    @Test func aPhraseStaysInTheTitleIfAnOptionSetsItsField() throws {
        #expect(try parse("Plan Friday at 2pm", given: [.day]) == "Plan Friday|14:00")
    }

    @Test func theSettingsAffectParsing() throws {
        var settings = Settings()
        settings.weekStarts = .sunday
        settings.dayStarts = ClockTime(hour: 4)
        settings.phrases = [
            try CustomPhrase(validating: "payday", meaning: "the 28th"),
            try CustomPhrase(validating: "Taco Tuesday", meaning: "text"),
        ]
        settings.categories["work"] = Category("work", sortOrder: 0)
        settings.categories["work"]?.keywords = ["report"]
        let texts = [
            "Go next sunday", "Go tonight at 1", "Pay by payday", "Eat taco tuesday", "Send Reports",
            "Meet the reporter",
        ]
        #expect(
            try texts.map { try parse($0, settings: settings) } == [
                "Go|2026-12-27", "Go|2026-12-25|01:00", "Pay|due 2026-12-28", "Eat taco tuesday", "Send Reports|#work",
                "Meet the reporter",
            ])
    }

    @Test(arguments: 1...4)
    func everyWordIsInTheTitleOrUnderstood(seed: Int) {
        var random = SeedableRandomGenerator(seed: UInt64(seed))
        let pieces = """
            on at by in the of every other next last until from to and for due after done ago a half past am pm \
            0 1 7 12 31 99999 999999999h
            2nd 5th 3/4 9a 23:59 2-3pm 9999-12-31 0001-01-01 days weeks months years \
            mon friday may feb tomorrow tonight morning urgent
            #tag ~1h Sam é 🎉 times end
            """.words
        for _ in 0..<600 {
            let text = random.text(from: pieces, limit: 9, separator: " ")
            let context = PhraseContext(
                now: PlanDateTime(day(random.pick(["2026-12-25", "9999-12-31", "0001-01-01"])), .midnight),
                settings: Settings())
            guard let parsed = try? QuickAdd(parsing: text, context: context) else { continue }
            #expect(
                (parsed.fields.title.words + parsed.understood.flatMap(\.words.words)).sorted() == text.words.sorted()
            )
        }
    }

    @Test(arguments: [
        ("Watch 60 Minutes", "Watch 60 Minutes"), ("Rent 127 Hours tomorrow", "Rent 127 Hours|2026-12-26"),
        ("Read 60 minutes", "Read|1h"), ("Read For 60 Minutes", "Read|1h"), ("READ 60 MINUTES", "READ|1h"),
        ("Memorize Romans 8:28", "Memorize Romans 8:28"), ("Read Genesis 1:10-12", "Read Genesis 1:10-12"),
        ("See Genesis 8:30 pm", "See Genesis|20:30"), ("Call John 3:16", "Call John|15:16"),
    ])
    func aNameThatEndsLikeAFieldStaysInTheTitle(text: String, expected: String) throws {
        #expect(try parse(text) == expected)
    }
}
