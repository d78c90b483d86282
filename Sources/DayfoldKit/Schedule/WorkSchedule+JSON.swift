import DayfoldModel
import DayfoldSupport

extension WorkSchedule: JSONValue {
    package var json: JSON {
        let unplaced = unplacedTasks.map {
            JSON(["task": $0.task.id, "minutes": $0.minutes, "why": reason(forUnplaced: $0.task)])
        }
        return JSON([
            "from": days.lowerBound, "to": days.upperBound, "verdict": verdict.rawValue,
            "blocks": blocks.map(json(of:)),
            "days": loads.map { JSON(["date": $0.day, "free": $0.freeMinutes, "planned": $0.plannedMinutes]) },
            "deadlines": deadlines.map(json(of:)), "shortfalls": shortfalls, "options": waysOut.map(json(of:)),
            "booked_until": bookedUntil, "unplaced": unplaced, "problems": problems, "assumed_hours": assumesHours,
            "overrun": overrunTasks.map(\.id), "premature": prematureTasks.map(\.task.id),
        ])
    }

    package func json(of block: Block) -> JSON {
        JSON([
            "task": block.task?.id, "title": block.title, "date": block.day, "start": block.timeRange.start,
            "end": block.timeRange.end, "pinned": block.pin != nil, "why": reason(for: block), "id": block.pin?.id,
        ])
    }

    private func json(of deadline: Deadline) -> JSON {
        JSON([
            "task": deadline.task.id, "title": deadline.task.title, "due": deadline.due, "finish": deadline.finish,
            "met": deadline.isMet, "chance": chance(of: deadline),
        ])
    }

    private func json(of wayOut: WayOut) -> JSON {
        let changes = wayOut.changes.map { change -> (kind: String, json: JSON) in
            let task = JSON(["task": change.task.id])
            switch change {
            case .moveDeadline(_, let day): return ("move", task.adding(["due": day]))
            case .drop: return ("drop", task)
            case .endWait: return ("end-wait", task)
            case .unplan: return ("unplan", task)
            case .pin(_, let block):
                return (
                    "hours",
                    task.adding(["date": block.day, "start": block.timeRange.start, "end": block.timeRange.end])
                )
            }
        }
        return JSON(["kind": changes.first?.kind, "text": text(of: wayOut), "changes": changes.map(\.json)])
    }
}

extension Shortfall: JSONValue {
    package var json: JSON {
        JSON(["tasks": tasks.map(\.id), "by": deadline, "needed": neededMinutes, "free": freeMinutes])
    }
}

extension PinnedBlock: JSONValue {
    package var json: JSON {
        JSON([
            "task": task?.id, "title": title, "date": day, "start": timeRange.start, "end": timeRange.end,
            "pinned": true,
            "id": id,
        ])
    }
}

extension PinnedBlockProblem: JSONValue {
    package var json: JSON {
        let name =
            switch kind {
            case .unworked: "unworked"
            case .collides: "collides"
            case .away: "away"
            case .tooEarly: "too-early"
            case .unknownTask: "unknown-task"
            }
        return block.json.adding(["kind": name, "why": text])
    }
}
