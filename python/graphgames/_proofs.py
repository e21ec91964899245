"""Certificates."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from . import _native
from ._request import Request, texts

if TYPE_CHECKING:
    import os
    from collections.abc import Iterable

    from ._types import Graphs


@dataclass(frozen=True)
class Proof:
    """What one proof establishes. Its vertices are numbered as in its graph6."""

    graph6: str
    invariant: str
    given: list[int]
    """The vertices that are dominated at the start, or that get a brush for each mention."""
    at_least: int
    at_most: int | None
    theorems: list[str]
    """What the proof assumes beyond the rules."""

    @property
    def value(self) -> int | None:
        """The value, if the bounds meet."""
        return self.at_least if self.at_least == self.at_most else None


def certificate(
    invariants: str | Iterable[str],
    graphs: Graphs,
    *,
    where: str | None = None,
    **options: Any,
) -> str:
    """The text of a proof of each value, on one graph or many, for `verify`.

    Raises Undecided if any graph hits a limit.
    """
    return _native.certificate(texts(invariants), Request(graphs, where, options))


def verify(certificate: str | os.PathLike[str]) -> list[Proof]:
    """Check the text of a certificate, or the file of that name, and give what it proves.

    Raises InvalidCertificate at the first line that does not follow.
    """
    if isinstance(certificate, str) and "\n" not in certificate:
        certificate = Path(certificate)
    return [Proof(**fields) for fields in _native.verify(certificate)]
