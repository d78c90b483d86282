import DayfoldKit
import DayfoldModel

extension Action {
    static let away = [
        Action("away/set") { context in
            let values = context.values
            return try context.withCurrentPlan { plan, service in
                // Only the form for new days has a field for the first day, and it must not replace a period.
                if values.has("was.since") { try plan.requireNoAwayPeriod(startingOn: .phrase(values["since"])) }
                let exceptions = plan.possibleAwayExceptions.filter { values[$0.fieldName] == "true" }
                let result = try service.setAway(
                    from: .phrase(values["since"]), to: .phrase(values[nonEmpty: "until"] ?? values["since"]),
                    except: exceptions.map { $0.keys[0] }, note: values.editedValue(of: "note"))
                return context.reply(to: result, saying: "Away \(result.plan.phrase(for: result.value.period))")
            }
        },
        Action("away/end") { context in
            let result = try context.service.endAway(backOn: context.values[nonEmpty: "day"].map(DayInput.phrase))
            return context.reply(to: result, saying: "You are back \(result.plan.phrase(on: result.value))")
        },
        Action("away/cancel") { context in
            let result = try context.service.cancelAway(on: .phrase(context.values["day"]))
            return context.reply(to: result, saying: "No longer away \(result.plan.phrase(for: result.value))")
        },
    ]
}

extension AwayException {
    /// The name of the switch that makes this exception.
    var fieldName: String { "except." + keys[0] }
}
