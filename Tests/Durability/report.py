"""What a job is, and what it hands back."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from random import Random
from typing import Any, NamedTuple


class Broken(Exception):
    """A guarantee does not hold."""


class CannotRun(Exception):
    """This machine lacks what a check needs."""


def require(holds: object, otherwise: str) -> None:
    if not holds:
        raise Broken(otherwise)


@dataclass
class Report:
    part: str
    job: str
    random: Random
    counts: Counter[str] = field(default_factory=Counter)
    failures: list[str] = field(default_factory=list)
    not_run: list[str] = field(default_factory=list)

    @contextmanager
    def trial(self, name: str) -> Iterator[None]:
        """Notes a broken guarantee, and lets the job go on."""
        try:
            yield
        except Broken as broken:
            self.failures.append(f"{self.part}, {self.job}, {name}: {broken}")


class Job(NamedTuple):
    name: str
    run: Callable[[Any, Report], None]
