"""The graphs of other libraries, and the names of their vertices."""

from __future__ import annotations

import importlib
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from operator import index
from typing import Any, NamedTuple

from ._native import NumberedGraph

# The class that each library's graphs derive from, by its package.
BASES = {"networkx": "Graph", "igraph": "GraphBase", "sage": "GenericGraph"}
# The module of the class that makes each library's undirected graphs.
MODULES = {"networkx": "networkx", "igraph": "igraph", "sage": "sage.graphs.graph"}
MOST_BRUSHES = 2**32 - 1


class NamedGraph(NamedTuple):
    """A graph, and what the user calls each of its vertices."""

    numbered: NumberedGraph
    names: Sequence[Hashable]


def library_of(graph: Any) -> str | None:
    """The library whose graph this is. None of them is imported to tell."""
    for base in type(graph).__mro__:
        package = base.__module__.partition(".")[0]
        if BASES.get(package) == base.__name__:
            return package
    return None


def is_family(graph: Any) -> bool:
    """Whether this is a family with its parameters. There is no blank in graph6."""
    return isinstance(graph, str) and " " in graph.strip()


def read(graph: Any, seed: int | None) -> NamedGraph:
    """One graph of any kind. The seed is for a member of a random family."""
    if isinstance(graph, bytes):
        graph = graph.decode()
    if isinstance(graph, str):
        numbered = NumberedGraph.select(graph, seed) if is_family(graph) else decode(graph)
        return NamedGraph(numbered, range(numbered.order))
    library = library_of(graph)
    if library is None:
        raise TypeError(
            "expected a graph of networkx, SageMath or igraph, or graph6, "
            f"not {type(graph).__name__}"
        )
    if graph.is_directed():
        raise ValueError("the graph is directed, and the games are played on undirected graphs")
    if library == "igraph":
        return simple(igraph_names(graph), graph.get_edgelist())
    names = list(graph)
    number = {name: v for v, name in enumerate(names)}
    pairs = graph.edges() if library == "networkx" else graph.edge_iterator(labels=False)
    return simple(names, [(number[u], number[v]) for u, v in pairs])


def decode(code: str) -> NumberedGraph:
    try:
        return NumberedGraph.decode(code)
    except ValueError as error:
        hint = "a family needs its parameters, as in 'path n=5', and a file must be a pathlib.Path"
        raise ValueError(f"{error}; {hint}") from None


def igraph_names(graph: Any) -> Sequence[Hashable]:
    """The attribute `name` if it tells the vertices apart, and otherwise their indices."""
    if "name" in graph.vertex_attributes():
        names: list[Hashable] = graph.vs["name"]
        if len(set(names)) == len(names):
            return names
    return range(graph.vcount())


def simple(names: Sequence[Hashable], edges: list[tuple[int, int]]) -> NamedGraph:
    """The graph with these edges. To drop a loop or a parallel edge would change some values."""
    for u, v in edges:
        if u == v:
            raise ValueError(f"vertex {names[u]!r} has a loop, and the graph must be simple")
    numbered = NumberedGraph(len(names), edges)
    if numbered.size < len(edges):
        [((u, v), count)] = Counter((min(edge), max(edge)) for edge in edges).most_common(1)
        raise ValueError(
            f"{count} edges join {names[u]!r} and {names[v]!r}, and the graph must be simple"
        )
    return NamedGraph(numbered, names)


def builder(library: str) -> Callable[[NumberedGraph], Any]:
    """What turns a graph into one of this library."""
    if library == "graph6":
        return NumberedGraph.graph6
    if library not in MODULES:
        choices = ", ".join([*MODULES, "graph6"])
        raise ValueError(f"unknown library {library!r}; the choices are {choices}")

    def build(graph: NumberedGraph) -> Any:
        try:
            kind = importlib.import_module(MODULES[library]).Graph
        except ModuleNotFoundError as error:
            raise ModuleNotFoundError(
                f"your function is to get graphs of {library}: "
                "install that, or name another `library`"
            ) from error
        if library == "igraph":
            return kind(n=graph.order, edges=graph.edges())
        if library == "sage":
            return kind([range(graph.order), graph.edges()], format="vertices_and_edges")
        built = kind()
        built.add_nodes_from(range(graph.order))
        built.add_edges_from(graph.edges())
        return built

    return build


def members(text: str, names: Sequence[Hashable] | None) -> list[Any]:
    """The vertices or edges of a set such as `{0 3}` or `{0-1 2-3}`, by name if they have names."""

    def member(word: str) -> Any:
        ends = [int(end) if names is None else names[int(end)] for end in word.split("-")]
        return ends[0] if len(ends) == 1 else tuple(ends)

    return [member(word) for word in text.strip("{}").split()]


def listed(vertices: Iterable[Hashable], option: str) -> list[Hashable]:
    """The vertices that an option lists."""
    if isinstance(vertices, str | bytes) or not isinstance(vertices, Iterable):
        raise TypeError(f"`{option}` takes a list of vertices, such as [{vertices!r}]")
    return list(vertices)


class Spelling(dict[Hashable, str]):
    """A word for each vertex that is looked up, by which the library and its messages know it."""

    def __init__(self, spell: Callable[[Hashable], str]) -> None:
        self.spell = spell
        self.taken: set[str] = set()

    def __missing__(self, vertex: Hashable) -> str:
        word = self.spell(vertex)
        if word in self.taken:
            word += f" #{len(self)}"
        self.taken.add(word)
        self[vertex] = word
        return word


class Start:
    """The starting position, which is taken out of some options."""

    def __init__(self, options: dict[str, Any], spell: Callable[[Hashable], str] = repr) -> None:
        dominated = options.pop("dominated", None)
        brushes = options.pop("brushes", None)
        self.words = Spelling(spell)
        self.native: tuple[list[str], dict[str, int]] = ([], {})
        if dominated is not None:
            self.native[0].extend(self.words[v] for v in listed(dominated, "dominated"))
        if brushes is None:
            return
        if not isinstance(brushes, Mapping):
            raise TypeError("`brushes` takes a dict from vertices to numbers of brushes")
        for vertex, count in brushes.items():
            if not 0 <= index(count) <= MOST_BRUSHES:
                raise ValueError(f"vertex {vertex!r} cannot have {count} brushes")
            self.native[1][self.words[vertex]] = count

    def landmarks(self, graph: NamedGraph) -> list[tuple[str, int]]:
        """Where the graph has the vertices that the position mentions."""
        if not self.words:
            return []
        return [(self.words[name], v) for v, name in enumerate(graph.names) if name in self.words]
