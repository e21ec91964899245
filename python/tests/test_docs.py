"""The examples run as written, and the stubs are those of the registry."""

import doctest
import inspect
import re
import runpy

import nbclient
import nbformat
import pytest

import graphgames as gg
from conftest import PROJECT


def assert_runs(examples: str, name: str) -> None:
    test = doctest.DocTestParser().get_doctest(examples, dict(vars(gg)), name, None, 0)
    assert doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(test).failed == 0


@pytest.mark.parametrize("page", ["README.md", "docs/python.md"])
def test_the_examples_of_a_page_run_as_shown(page: str) -> None:
    text = (PROJECT / page).read_text(encoding="utf-8")
    blocks = re.findall(r"```pycon\n(.*?)```", text, re.DOTALL)
    assert blocks or page == "README.md"
    assert_runs("\n".join(blocks), page)


def test_every_name_has_a_docstring_whose_examples_run() -> None:
    assert len(set(gg.__all__)) == len(gg.__all__)
    for thing in [gg, *(getattr(gg, name) for name in gg.__all__)]:
        assert thing.__doc__
        assert_runs(inspect.cleandoc(thing.__doc__), thing.__name__)
    assert "when Dominator starts) when Staller starts" in str(gg.gamma_g_staller.__doc__)
    assert str(inspect.signature(gg.b_gp)) == "(graph, p, **options)"


def test_the_stubs_are_current() -> None:
    script = runpy.run_path(str(PROJECT / "python/tools/stubs.py"))
    is_current = script["PATH"].read_text(encoding="utf-8") == script["stubs"]()
    assert is_current, "install the package, and run python/tools/stubs.py"


def test_the_notebook_runs_and_shows_its_pictures() -> None:
    notebook = nbformat.read(PROJECT / "examples/notebook.ipynb", 4)  # type: ignore[no-untyped-call]
    nbclient.NotebookClient(notebook, timeout=120).execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert sum("image/svg+xml" in output.get("data", {}) for output in outputs) == 3
