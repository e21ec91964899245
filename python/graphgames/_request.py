"""Many graphs, with the user's own functions of them, as the native half takes them."""

from __future__ import annotations

import os
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from numbers import Integral, Rational
from typing import Any

from ._errors import Undecided, Undefined
from ._graphs import Start, builder, is_family, library_of, members, read
from ._native import NumberedGraph

# The columns of a sweep that are no expressions.
RESERVED = ("index", "graph6", "verified", "status")


def is_range(graphs: Any) -> bool:
    """Whether the library itself is to generate or read these graphs."""
    return is_family(graphs) or isinstance(graphs, os.PathLike)


def texts(expressions: str | Iterable[str]) -> list[str]:
    """One text or several, as a list."""
    found = [expressions] if isinstance(expressions, str) else list(expressions)
    for text in found:
        if not isinstance(text, str):
            raise TypeError(
                f"expected the text of an expression, not {text!r}; "
                "a function of your own is named by a keyword, as in rho=my_function"
            )
    return found


def plain(value: Any, name: str) -> int | Fraction | float | str:
    """What a function called `name` returned, as a number of Python's own or the name of a gap."""
    if value is None:
        return "undefined"
    if isinstance(value, Integral):
        return int(value)
    if isinstance(value, Rational) or (isinstance(value, Decimal) and value.is_finite()):
        # In SageMath the numerator is a method.
        return Fraction(str(value))
    if not hasattr(value, "__float__"):
        raise TypeError(f"`{name}` must return a number, a bool or None, not {value!r}")
    return float(value)


class Request:
    """The native half reads `sources`, `condition`, `start`, `functions` and `options`."""

    def __init__(
        self, graphs: Any, where: str | None, options: Mapping[str, Any], shows_names: bool = False
    ) -> None:
        self.condition = where
        self.options = {name: value for name, value in options.items() if not callable(value)}
        self.library: str | None = self.options.pop("library", None)
        self.functions = [
            (name, self.adapt(name, value)) for name, value in options.items() if callable(value)
        ]
        # Of each given graph: the names of its vertices, and itself if a function may want it.
        self.names: list[Sequence[Hashable]] = []
        self.originals: list[Any] = []

        if isinstance(graphs, str | bytes | os.PathLike) or library_of(graphs):
            graphs = [graphs]
        if not isinstance(graphs, Iterable):
            raise TypeError(f"expected graphs, not {type(graphs).__name__}")
        are_ranges = isinstance(graphs, list | tuple) and graphs and all(map(is_range, graphs))
        self.sources: list[Any]
        if are_ranges:
            self.start = Start(self.options, str).native
            self.sources = list(graphs)
        else:
            start = Start(self.options)
            self.start = start.native
            self.sources = [[self.take(graph, start, shows_names) for graph in graphs]]
        libraries = (library_of(graph) for graph in self.originals)
        self.build = builder(self.library or next(filter(None, libraries), "networkx"))

    def take(self, graph: Any, start: Start, shows_names: bool) -> tuple[Any, ...]:
        """Add one given graph."""
        try:
            named = read(graph, self.options.get("seed"))
        except (TypeError, ValueError) as error:
            kind = TypeError if isinstance(error, TypeError) else ValueError
            raise kind(f"the graph at index {len(self.names)}: {error}") from None
        self.names.append(named.names)
        if self.functions:
            self.originals.append(graph)
        is_named = shows_names and list(named.names) != list(range(len(named.names)))
        labels = [str(name) for name in named.names] if is_named else None
        return named.numbered, start.landmarks(named), labels

    def adapt(self, name: str, function: Callable[[Any], Any]) -> Callable[..., Any]:
        """The user's function as the native half calls it."""
        if name in RESERVED:
            raise ValueError(f"the name `{name}` is taken")

        def call(graph: NumberedGraph, place: int | None) -> int | Fraction | float | str:
            argument = self.argument(graph, place)
            try:
                return plain(function(argument), name)
            except Undefined:
                return "undefined"
            except Undecided as undecided:
                return undecided.limit
            except Exception as error:
                if hasattr(error, "add_note"):
                    where = graph.graph6() if place is None else f"at index {place}"
                    error.add_note(f"while computing `{name}` of the graph {where}")
                raise

        return call

    def argument(self, graph: NumberedGraph, place: int | None) -> Any:
        """The user's own object if there is one of the right library, and otherwise a new one."""
        original = None if place is None else self.originals[place]
        library = library_of(original)
        return original if library and self.library in (None, library) else self.build(graph)

    def sets(self, column: list[str | None], indices: list[int] | None) -> list[Any]:
        """A column of sets as lists. Those of a file, which may name vertices, stay text."""
        if any(isinstance(source, os.PathLike) for source in self.sources):
            return column
        names = [None] * len(column) if indices is None else [self.names[at] for at in indices]
        return [text and members(text, own) for text, own in zip(column, names, strict=True)]
