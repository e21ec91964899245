"""Questions about one graph."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, NamedTuple

from . import _native
from ._graphs import Start, listed, members, read

if TYPE_CHECKING:
    from collections.abc import Hashable, Iterable

    from typing_extensions import Unpack

    from ._types import Argument, Graph, Number, Options, ValueOptions


def invariants() -> dict[str, str]:
    """The name of every invariant, with what it means."""
    meanings = {}
    above = ""
    for entry in _native.invariants():
        about = entry["about"]
        # The registry's list is read from the top, but a docstring stands alone.
        if about.startswith("the same when "):
            about = about.replace("the same", f"the same as {above}", 1)
        else:
            above = f"{entry['name']} ({about})"
        meanings[entry["name"]] = about
    return meanings


def solve(expression: str, graph: Graph, **options: Unpack[ValueOptions]) -> Any:
    """The value of any expression on one graph, such as "gamma_g - gamma".

    It is a bool, an int or a Fraction, or a float if it is infinite or inexact. With
    `verify=True` it is confirmed by a certificate, or else by a second solver.

    Raises Undecided at a limit, and Undefined if there is no such value.
    """
    named = read(graph, options.get("seed"))
    limits: dict[str, Any] = dict(options)
    start = Start(limits)
    verify = bool(limits.pop("verify", False))
    given = (named.numbered, start.landmarks(named), None)
    value = _native.solve(expression, given, start.native, verify, limits)
    return members(value, named.names) if isinstance(value, str) else value


def witness(invariant: str, graph: Graph, **options: Unpack[Options]) -> list[Any]:
    """Vertices or edges that attain an invariant such as "gamma", "alpha" or "matching"."""
    found: list[Any] = solve(f"witness({invariant})", graph, **options)
    return found


def best_moves(
    game: str,
    graph: Graph,
    *,
    first: str = "min",
    moves: Iterable[Hashable] = (),
    p: Argument = 1,
    **options: Unpack[Options],
) -> list[Any]:
    """The optimal moves in a game such as "kayles", "domination", "total" or "brushing".

    `first` is "min" or "max", or a name such as "staller". The `moves` are made beforehand, by each
    side in turn. `p` is the parameter of the fractional brushing game.

    In Node Kayles these are the moves that leave the least nimber, so they win if any move does.
    """
    position = Position(game, graph, first, moves, p, options)
    return [move for move, _, is_best in position.valued_moves() if is_best]


def move_values(
    game: str,
    graph: Graph,
    *,
    first: str = "min",
    moves: Iterable[Hashable] = (),
    p: Argument = 1,
    **options: Unpack[Options],
) -> dict[Any, Number]:
    """Each legal move with the value of the position after it. See `best_moves`."""
    position = Position(game, graph, first, moves, p, options)
    return {move: value for move, value, _ in position.valued_moves()}


class Play(NamedTuple):
    game: str
    first: str
    p: str
    moves: list[str]


class Position:
    """A game after some moves, as the native half takes it."""

    def __init__(
        self,
        game: str,
        graph: Graph,
        first: str,
        moves: Iterable[Hashable],
        p: Argument,
        options: Options,
    ) -> None:
        named = read(graph, options.get("seed"))
        self.names = named.names
        self.limits: dict[str, Any] = dict(options)
        start = Start(self.limits)
        landmarks = start.landmarks(named)
        played = [start.words[move] for move in listed(moves, "moves")]
        words = [start.words[name] for name in named.names] if played else None
        self.play = Play(game, first, str(p), played)
        self.given = (named.numbered, landmarks, words)
        self.start = start.native

    def valued_moves(self) -> list[tuple[Any, Number, bool]]:
        valued = _native.moves(self.play, self.given, self.start, self.limits)
        return [(self.move(vertices), value, is_best) for vertices, value, is_best in valued]

    def move(self, vertices: list[int]) -> Any:
        ends = tuple(self.names[v] for v in vertices)
        return ends[0] if len(ends) == 1 else ends
