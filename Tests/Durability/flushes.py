"""A kill leaves the page cache as it is, so what a power cut would leave is judged by the order of the calls."""

from posixpath import basename, dirname

from home import TEMPORARY
from report import require
from tracing import Call


def check_order(calls: list[Call], is_acknowledged: bool) -> None:
    """`calls` may be those of several processes, one after another."""
    # Files whose bytes, and folders whose entries, may not be on the disk.
    unflushed: set[str] = set()
    # The files that the present record has replaced, and whether it might have been lost when the first was.
    replaced: list[str] = []
    was_unsafe = False
    record, journal = None, None

    def unflushed_folders() -> set[str]:
        return {path for path in unflushed if not path.startswith(("state", "cache")) and not TEMPORARY.search(path)}

    for call in calls:
        if not call.succeeded or not call.changes or call.paths[0].startswith("cache"):
            continue
        first, last = call.paths[0], call.paths[-1]
        if call.name in ("fsync", "fdatasync"):
            unflushed.discard(first)
        elif call.name.startswith(("unlink", "rmdir")):
            unflushed.discard(first)
            if call.name == "rmdir" or "AT_REMOVEDIR" in call.text:
                unflushed.discard(dirname(first))
        elif call.name.startswith("mkdir"):
            unflushed.add(dirname(first))
        elif first.startswith("state"):
            if call.name.startswith("rename"):
                require(first not in unflushed, f"{call.identity} moves a record that is not flushed")
                if basename(last) == "pending":
                    unflushed.add(journal := dirname(last))
                elif basename(last) == "staging":
                    replaced = []
                elif basename(dirname(last)) == "history":
                    require(not unflushed_folders(), f"the record is closed before {unflushed_folders()} is flushed")
                    replaced = []
            elif "write" in call.name:
                unflushed.add(record := first)
        elif not call.name.startswith("rename"):
            require(TEMPORARY.search(first), f"{call.identity} changes a file in place")
            require(record and record not in unflushed, f"{call.identity} comes before its record is flushed")
            unflushed.add(first)
        elif "conflicted copy" not in last:
            require(first not in unflushed, f"{call.identity} puts bytes in place that are not flushed")
            target = first if TEMPORARY.search(last) else last
            was_unsafe = was_unsafe if replaced else journal in unflushed
            if replaced and replaced[-1] != target:
                require(not was_unsafe, "a change to several files begins before its record is pending on the disk")
                require(not unflushed_folders(), f"{call.identity} comes before {unflushed_folders()} is flushed")
            replaced.append(target)
            unflushed.add(dirname(target))
    require(not (is_acknowledged and unflushed_folders()), f"it ends before {unflushed_folders()} is flushed")
