"""Types, for completion and for type checkers."""

import os
from collections.abc import Hashable, Iterable, Mapping
from datetime import timedelta
from fractions import Fraction
from typing import Any, Literal, TypeAlias, TypedDict

Graph: TypeAlias = Any
Graphs: TypeAlias = Graph | Iterable[Graph] | os.PathLike[str]
# Most invariants are whole numbers. Others may be a Fraction, and inf and inexact ones are floats.
Number: TypeAlias = int | Any
Argument: TypeAlias = int | Fraction | float | str
Columns: TypeAlias = dict[str, list[Any]]

class Limits(TypedDict, total=False):
    timeout: float | timedelta | str | None
    memory: int | str | None
    threads: int | None
    seed: int | None
    solver: Literal["fast", "no-symmetry", "plain", "textbook"] | None

class Options(Limits, total=False):
    dominated: Iterable[Hashable]
    brushes: Mapping[Any, int]

class ValueOptions(Options, total=False):
    verify: bool
