"""ctest runs these on the package in the build folder, and names that folder in VIDA_BUILD."""

import os
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
BUILD = Path(os.environ.get("VIDA_BUILD", ROOT / "build")).resolve()

sys.path.insert(0, str(BUILD / "python"))
os.environ["PYTHONPATH"] = str(BUILD / "python")
os.environ["VIDA_GL_DEBUG"] = "1"
os.environ["XDG_CACHE_HOME"] = str(BUILD / "cache")


@pytest.fixture(autouse=True)
def _in_new_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def root():
    return ROOT


@pytest.fixture
def build():
    return BUILD


@pytest.fixture
def run():
    """Gives the output of a program that must succeed."""

    def output_of(*words):
        ended = subprocess.run(words, capture_output=True, text=True, timeout=300, check=False)
        assert ended.returncode == 0, ended.stdout + ended.stderr
        return ended.stdout

    return output_of


@pytest.fixture
def command(run):
    """Gives the output of the program vida."""
    return lambda line, *more: run(BUILD / "vida", *line.split(), *more)


@pytest.fixture
def script():
    """Runs some Python in a process of its own, which must succeed and leave standard error empty."""

    def output_of(source, **environment):
        words = [sys.executable, "-c", textwrap.dedent(source)]
        ended = subprocess.run(
            words, capture_output=True, text=True, timeout=120, check=False, env=os.environ | environment
        )
        assert (ended.returncode, ended.stderr) == (0, "")
        return ended.stdout

    return output_of
