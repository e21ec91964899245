"""A function for each invariant of the registry. `python/tools/stubs.py` writes their stubs."""

from inspect import Parameter, Signature

from . import _native
from ._one import invariants, solve

MEANINGS = invariants()


def describe(entry):
    return (
        f"{entry['topic']}: {MEANINGS[entry['name']]}.\n\n"
        "`help(graphgames)` lists the options, and `help(graphgames.solve)` the exceptions."
    )


def define(entry):
    name = entry["name"]
    parameters = entry["parameters"]
    ordinary = [Parameter(word, Parameter.POSITIONAL_OR_KEYWORD) for word in ["graph", *parameters]]
    signature = Signature([*ordinary, Parameter("options", Parameter.VAR_KEYWORD)])

    def plain(graph, **options):
        return solve(name, graph, **options)

    def with_arguments(*args, **keywords):
        bound = signature.bind(*args, **keywords)
        graph, *values = bound.args
        return solve(f"{name}({', '.join(map(str, values))})", graph, **bound.kwargs)

    function = with_arguments if parameters else plain
    function.__name__ = function.__qualname__ = name
    function.__module__ = "graphgames"
    function.__doc__ = describe(entry)
    function.__signature__ = signature
    return function


FUNCTIONS = {entry["name"]: define(entry) for entry in _native.invariants()}
globals().update(FUNCTIONS)
__all__ = list(FUNCTIONS)
