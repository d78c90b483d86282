import DayfoldModel

/// The ordinary words that decide whether their neighbour is a field or a part of the title. All are in lower case.
enum TitleWords {
    /// After one of these words, "Friday" or "urgent" is what the title is about.
    static let beforeTopic = Set(
        """
        a an the my our your his her their its this that these those some any no not of for about from to until till
        since before after with without and or is are was be as than into over per good black last each every except
        but alternate other
        """.words)
    /// Each of these words starts a new part of the title, so a number before it is not a quantity.
    static let linking = Set("with w/ to about at in on for and from re near via".words)
    /// Before one of these words, a day with a time is a field, as in "Dentist Thursday 4pm with Tom".
    static let afterAppointment = Set("with w/ at in about near via re".words)
    /// After one of these words or its plural, `3/4`, `9a` and `2-3` are labels.
    static let numberedNouns = Set(
        """
        apt ch chapter exercise fig figure flat gate item lesson level line module page part platform pp problem
        question room row seat section slide step table unit verse
        """.words)
    /// After one of these words, `3:16` is a verse. Books that share a person's name are omitted, because "Call John
    /// 3:16" has a time.
    static let scriptureBooks = Set(
        """
        genesis exodus leviticus deuteronomy chronicles psalm psalms proverbs ecclesiastes lamentations
        romans corinthians galatians ephesians philippians colossians thessalonians hebrews revelation quran surah
        """.words)
    /// These verbs form a phrase with "by", so "Stop by Friday" sets no deadline.
    static let verbsTakingBy = Set("stop drop come swing pass pop go".words)
    /// After one of these verbs, "from Tuesday to Thursday" names two choices and no range.
    static let verbsOfMoving = Set("change move postpone push rebook reschedule shift swap switch".words)
    /// After one of these words, "evening" is what takes place.
    static let kindsOfEvening = Set("games open parents quiz social".words)
    /// Right after one of these verbs, "Thursday 4pm with Tom" names an appointment that the task is about.
    static let verbsAboutAppointments = verbsOfMoving.union("book cancel confirm".words)
    /// After one of these words, `@anna` and `tom` are people.
    static let beforePerson = Set(
        "ask call cc dm email invite meet message phone ping ring tell text thank visit w/".words)
    /// The verbs with which tasks usually start. Before one of them, a weekday is a field, as in "Friday call mum".
    /// Words that are as often nouns, such as "review" and "run", are left out.
    static let verbs = Set(
        """
        apply arrange ask book bring buy call cancel change check clean clear collect confirm cook do draft drop email
        feed file finish fix get go hand learn mail make meet mow order organise organize pack paint pay pick post practise prep
        prepare print put read renew reply return revise ring see sell send sort start study submit take text tidy
        update visit wash watch water write
        """.words)
    /// With a time, a title that has one of these words is probably an event.
    static let ofMeetings = Set(
        """
        1:1 appointment appt conference interview lecture meeting mtg offsite retro seminar stand-up standup sync
        webinar workshop
        """.words)
}
