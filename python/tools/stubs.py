"""Writes the stubs of the invariants from the installed package."""

from pathlib import Path

import graphgames
from graphgames import _native

PATH = Path(__file__).parents[1] / "graphgames" / "_invariants.pyi"
HEAD = """\
# Written by python/tools/stubs.py from the registry.
# ruff: noqa: E501, RUF022
# fmt: off

from typing_extensions import Unpack

from ._types import Argument, Graph, Number, ValueOptions
"""


def stubs() -> str:
    entries = _native.invariants()
    names = "".join(f'    "{entry["name"]}",\n' for entry in entries)
    parts = [HEAD, f"__all__ = [\n{names}]\n"]
    for entry in entries:
        name = entry["name"]
        parameters = "".join(f"{word}: Argument, " for word in entry["parameters"])
        result = "bool" if entry["is_truth"] else "Number"
        summary = getattr(graphgames, name).__doc__.splitlines()[0]
        parts.append(
            f"def {name}(graph: Graph, {parameters}**options: Unpack[ValueOptions]) -> {result}:\n"
            f'    """{summary}"""\n'
        )
    return "\n".join(parts)


if __name__ == "__main__":
    PATH.write_text(stubs(), encoding="utf-8")
