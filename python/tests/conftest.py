import csv
import io
import os
import shutil
import subprocess
import sysconfig
from pathlib import Path

import pytest

PROJECT = Path(__file__).parents[2]
COMMAND = shutil.which("graphgames", path=sysconfig.get_path("scripts")) or "not installed"
# No solver finishes this one.
HOPELESS = "queen n=25"


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.chdir(tmp_path)


def command(*args: str | os.PathLike[str]) -> subprocess.CompletedProcess[str]:
    return subprocess.run([COMMAND, *args], capture_output=True, encoding="utf-8", timeout=600)


def printed(*args: str) -> dict[str, list[str]]:
    """The columns of the CSV that the command prints."""
    rows = csv.reader(io.StringIO(command(*args).stdout))
    return {name: cells for name, *cells in zip(*rows, strict=True)}
