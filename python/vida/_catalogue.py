"""What needs no world: the built-in patterns, and a census of soups."""

from __future__ import annotations

import json
import operator
import os
from collections.abc import Sequence
from decimal import Decimal
from typing import Any

from . import _native


def read_report(text: str) -> dict[str, Any]:
    """Its integers may have more digits than int() takes from a string."""
    report: dict[str, Any] = json.loads(text, parse_int=lambda digits: int(Decimal(digits)))
    return report


def index_or_none(number: int | None) -> int | None:
    return None if number is None else operator.index(number)


def patterns() -> list[str]:
    """The built-in names that World takes, such as "gosper-gun"."""
    return _native.World.patterns()


def census(
    soups: int,
    *,
    rule: str | None = None,
    rules: Sequence[str | os.PathLike[str]] = (),
    soup: int | tuple[int, int] = 16,
    random: float = 0.5,
    symmetry: str | None = None,
    seed: int = 0,
    max_generations: int | None = None,
    threads: int | None = None,
    memory: int | None = None,
) -> dict[str, Any]:
    """Settle so many soups, and count what they leave. Gives the fields of `vida census --json`.

    Soup i is ``World(soup=soup, random=random, seed=seed + i)``. The rule must have two states. If most
    soups never settle it raises ValueError, unless max_generations says when to give up on each.

    >>> census(100)["census"][0]["name"]
    'block'
    """
    keywords = locals()
    return read_report(_native.World.census(operator.index(soups), keywords, index_or_none(max_generations)))
