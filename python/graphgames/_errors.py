"""Exceptions and warnings."""

import sys
import warnings


class Undecided(Exception):
    """A limit was hit before the value was known.

    `limit` is "timeout", "memory", "too-large" or "too-close". If a game's value was asked for,
    it is proved to be `at_least` this and `at_most` that. A bound that is not known is None.
    """

    __module__ = "graphgames"

    def __init__(
        self, message: str, limit: str, at_least: int | None = None, at_most: int | None = None
    ) -> None:
        super().__init__(message, limit, at_least, at_most)
        self.limit = limit
        self.at_least = at_least
        self.at_most = at_most

    def __str__(self) -> str:
        sides = {"at least": self.at_least or None, "at most": self.at_most}
        bounds = " and ".join(f"{side} {at}" for side, at in sides.items() if at is not None)
        return f"{self.args[0]}; it is {bounds}" if bounds else str(self.args[0])


class Undefined(ValueError):
    """There is no such value on this graph, as of gamma_t with an isolated vertex."""

    __module__ = "graphgames"


class InvalidCertificate(ValueError):
    """A line of a certificate does not follow."""

    __module__ = "graphgames"


class Mismatch(RuntimeError):
    """A value failed verification, so a solver has a bug."""

    __module__ = "graphgames"


def warn(message: str) -> None:
    """Warn at the line that called into this package."""
    level = 1
    while sys._getframe(level - 1).f_globals.get("__package__") == __package__:
        level += 1
    warnings.warn(message, stacklevel=level)
