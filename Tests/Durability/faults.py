"""A kill and a failure at each system call that a change makes on the plan, the state folder or the cache."""

from functools import partial

from guarantees import Judge, is_flush
from home import Home
from report import Job, Report, require
from scenarios import CHANGES, RECOVERIES, Scenario
from tracing import Call, require_strace

# The share of the calls that change something, and of the others, that a quick run takes.
QUICK_SHARES = {True: 0.15, False: 0.02}
# Threads share work differently from run to run, so a call may have to be looked for again.
TRIES = 4


def jobs(is_full: bool) -> list[Job]:
    return [Job(scenario.name, partial(sweep, scenario, is_full)) for scenario in CHANGES + RECOVERIES]


def sweep(scenario: Scenario, is_full: bool, home: Home, report: Report) -> None:
    require_strace(home)
    judge = Judge(home, scenario)
    require(any(map(is_flush, judge.calls)), "the trace shows no flush, so it cannot be of a change")
    if scenario.name == "add":
        report.counts["flushes in an add"] = sum(map(is_flush, judge.calls))
    for call in judge.calls:
        if scenario.is_plain and call.name == "renameat2":
            continue
        faults = [("kills", "signal=KILL", False), ("failures", "error=EIO", False)]
        if call.changes:
            # Every later call of its name fails too, so that clearing up can fail. Errors must still get out.
            faults.append(("full disks", "error=ENOSPC", "write" not in call.name))
        for kind, fault, lasting in faults:
            if is_full or report.random.random() < QUICK_SHARES[call.changes]:
                with report.trial(f"{fault}{' from' if lasting else ' at'} {call.identity}"):
                    if inject(judge, call, fault, lasting):
                        report.counts[kind] += 1
                    else:
                        require(not call.changes or call.paths[0].startswith("cache"), "the call was never reached")
                        report.counts[f"missed at {call.name}, which not every run makes"] += 1


def inject(judge: Judge, call: Call, fault: str, lasting: bool) -> bool:
    """Judges each run, whichever call it hit. False if that was never the intended one."""
    for _ in range(TRIES):
        result, calls = judge.attempt(call.injecting(fault, lasting), focus=call.focus)
        judge.check(result, calls if call.focus is None else None)
        if any(each.was_hit and each.identity == call.identity for each in calls):
            return True
        call = next((each for each in judge.attempt()[1] if each.identity == call.identity), call)
    return False
