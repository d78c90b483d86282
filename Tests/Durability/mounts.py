"""Mounts that only one job and its children see, and that end with them."""

import ctypes
import os
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from report import CannotRun

CLONE_NEWNS, CLONE_NEWUSER = 0x20000, 0x10000000


def isolate() -> None:
    user, group = os.geteuid(), os.getegid()
    if ctypes.CDLL(None, use_errno=True).unshare(CLONE_NEWNS | (CLONE_NEWUSER if user else 0)) != 0:
        raise CannotRun(f"no mount namespace can be made: {os.strerror(ctypes.get_errno())}")
    if user:
        try:
            for name, text in [("setgroups", "deny"), ("uid_map", f"0 {user} 1"), ("gid_map", f"0 {group} 1")]:
                Path("/proc/self", name).write_text(text)
        except OSError as error:
            raise CannotRun(f"no user namespace can be made: {error}") from error
    tool("mount", "--make-rprivate", "/")


def tool(*words: str | Path) -> None:
    try:
        subprocess.run(words, check=True, capture_output=True, text=True)
    except FileNotFoundError as error:
        raise CannotRun(f"{words[0]} is not on the PATH") from error
    except subprocess.CalledProcessError as error:
        raise CannotRun(f"{words[0]} failed: {error.stderr.strip()}") from error


@contextmanager
def mounted(folder: Path, *source: str | Path) -> Iterator[None]:
    tool("mount", "--no-mtab", *source, folder)
    try:
        yield
    finally:
        subprocess.run(["umount", "--no-mtab", folder], check=True)
