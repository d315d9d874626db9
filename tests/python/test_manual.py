"""The examples of docs/library.md and of the docstrings, as written."""

import doctest
import re
from pathlib import Path

import vida


def examples(root, language):
    page = (root / "docs/library.md").read_text()
    return re.findall(rf"^```{language}\n(.*?)^```", page, re.MULTILINE | re.DOTALL)


def printed_by(source, comment):
    """Each line that prints has what it prints as its comment."""
    lines = re.findall(rf"(?:print|cout).*{comment} (.*)", source)
    assert lines
    return lines


def test_the_python_examples(root, script):
    source = "\n".join(examples(root, "python"))
    assert script(source).splitlines() == printed_by(source, " #")


def test_the_docstrings():
    runner = doctest.DocTestRunner()
    for holder in (vida, vida.World, vida.census):
        for test in doctest.DocTestFinder().find(holder, module=False, globs=dict(vars(vida))):
            runner.run(test)
    assert runner.tries > 0
    assert runner.failures == 0


def test_another_project_builds_against_the_installed_library(root, build, run):
    [lists] = examples(root, "cmake")
    [source] = examples(root, "cpp")
    Path("CMakeLists.txt").write_text(lists)
    Path("main.cpp").write_text(source)
    prefix = Path("prefix").resolve()
    run("cmake", "--install", build, "--prefix", prefix)
    run("cmake", "-B", "build", f"-DCMAKE_PREFIX_PATH={prefix}", "-DCMAKE_CXX_FLAGS=-Wall -Wextra -Werror")
    run("cmake", "--build", "build")
    assert run("build/soup").splitlines() == printed_by(source, " //")
    assert Path("soup.png").read_bytes().startswith(b"\x89PNG")

    [library] = prefix.glob("lib*/**/libvida.so")
    offered = run("nm", "--dynamic", "--defined-only", "--demangle", "--just-symbols", library)
    assert set(re.findall(r"^(?:vida::)?\w+", offered, re.MULTILINE)) >= {"vida::World"}
    assert not re.search(r"^(glad|stbi|fmt::|vida::(?!World|Integer|Error))", offered, re.MULTILINE)
