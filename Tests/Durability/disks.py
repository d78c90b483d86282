"""Folders that are really full, and really read-only."""

import os
from functools import partial
from itertools import count

from guarantees import Judge, check_message
from home import Home, Result
from mounts import isolate, mounted, tool
from report import Job, Report, require
from scenarios import CHANGES, Scenario

NOBODY = 65534
FOLDERS = ("plan", "state", "cache")


def jobs(is_full: bool) -> list[Job]:
    scenarios = [each for each in CHANGES if not each.is_plain and "link" not in each.name]
    return [
        Job(f"{scenario.name} {check.__name__.replace('_', ' ')}", partial(check, scenario))
        for scenario in scenarios
        if is_full or scenario.name in ("move", "add with no cache yet")
        for check in (on_full_disks, on_read_only_mounts, without_permission)
    ]


def on_full_disks(scenario: Scenario, home: Home, report: Report) -> None:
    """Gives it one more block, or one more inode, each time until the change fits."""
    isolate()
    judge = Judge(home, scenario)
    for name in FOLDERS:
        folder = home.path / name
        for limit in ("nr_blocks", "nr_inodes"):
            with mounted(folder, "-t", "tmpfs", "-o", "nr_blocks=999,nr_inodes=999", "tmpfs"):
                for spare in count():
                    home.restore()
                    room = os.statvfs(folder)
                    used = room.f_blocks - room.f_bfree if limit == "nr_blocks" else room.f_files - room.f_ffree
                    # A limit of 0 would mean none.
                    tool("mount", "-o", f"remount,{limit}={max(used + spare, 1)}", "tmpfs", folder)
                    result = home.run(scenario.words)
                    home.succeed("today")
                    tool("mount", "-o", f"remount,{limit}=999", "tmpfs", folder)
                    with report.trial(f"{name} with {limit} {spare} above its use"):
                        if result.returncode != 0:
                            require(name != "cache", f"a full cache stops it: {result.stderr}")
                            check_message(home, result, "no space left", "nothing was changed", "free some space")
                            require(not home.leftovers(), f"it leaves {home.leftovers()}")
                        require(spare or name == "cache" or result.returncode, "it fits, so the disk cannot be full")
                        judge.check(result)
                    report.counts["on a full disk"] += 1
                    if result.returncode == 0:
                        break
                    require(spare < 50, f"it never fits: {result.stderr}")


def on_read_only_mounts(scenario: Scenario, home: Home, report: Report) -> None:
    isolate()
    judge = Judge(home, scenario)
    for name in FOLDERS:
        home.restore()
        with report.trial(name):
            with mounted(home.path / name, "-o", "bind,ro", home.path / name):
                result = attempt_read_only(judge, name, "read-only file system")
            judge.check(result)
        report.counts["on a read-only mount"] += 1


def without_permission(scenario: Scenario, home: Home, report: Report) -> None:
    """Root may write anywhere, so it becomes nobody. Folders keep a write bit for the group, and the system refuses."""
    judge = Judge(home, scenario)
    for name in FOLDERS:
        home.restore()
        if os.geteuid() == 0:
            tool("chown", "-R", f"{NOBODY}:{NOBODY}", home.path)
            home.user = NOBODY
        folders = [path for path in [home.path / name, *(home.path / name).rglob("*")] if path.is_dir()]
        with report.trial(name):
            try:
                for folder in folders:
                    folder.chmod(0o575)
                result = attempt_read_only(judge, name, "permission denied")
            finally:
                for folder in folders:
                    folder.chmod(0o755)
            judge.check(result)
        report.counts["without permission"] += 1


def attempt_read_only(judge: Judge, name: str, reason: str) -> Result:
    home = judge.home
    judge.check_tasks(f"while {name} is read-only")
    result = home.run(judge.scenario.words)
    if name == "cache":
        require((result.returncode, result.stderr) == (0, ""), f"a read-only cache shows: {result.stderr}")
        return result
    check_message(home, result, reason, "nothing was changed", f"make {home.path / name}")
    obstacle = result.stderr.split("make ")[-1].split(" writable")[0]
    require(os.path.exists(obstacle), f"it says to make {obstacle} writable, which is not there")
    require(not home.leftovers(), f"it leaves {home.leftovers()}")
    return result
