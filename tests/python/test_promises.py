"""What users' programs and pickles rely on. Add to these lists, but never take from them."""

import inspect
import pickle
import re

import numpy as np
import pytest

import vida

IMAGE = "region cell_size theme colors cells exposure caption labels grid transparent view stack"
FILM = "frames step step_to skip loop shutter trail follow fit zoom_to camera smooth script orbit"
ENCODING = "fps reverse plays crf lossless"


@pytest.mark.parametrize(
    ("function", "in_order", "keywords"),
    [
        (
            vida.World,
            "pattern",
            "rule rules board edges random seed soup symmetry text engine threads device memory",
        ),
        (vida.World.step, "self generations", ""),
        (vida.World.read, "self x y width height", ""),
        (vida.World.write, "self cells x y z", ""),
        (vida.World.identify, "self max_generations", ""),
        (vida.World.save, "self path", ""),
        (vida.World.image, "self size", IMAGE),
        (vida.World.export, "self path", f"size {IMAGE} {FILM} {ENCODING}"),
        (vida.World.copy, "self", ""),
        (vida.census, "soups", "rule rules soup random symmetry seed max_generations threads memory"),
        (vida.patterns, "", ""),
    ],
)
def test_signatures(function, in_order, keywords):
    names = list(inspect.signature(function).parameters)
    assert names[: len(in_order.split())] == in_order.split()
    assert set(names) >= set(keywords.split())
    assert function.__doc__


def test_properties():
    world = vida.World("glider", board=(8, 6), engine="cpu", threads=1).step(4)
    assert (world.generation, world.population, world.states) == (4, 5, 2)
    assert (world.bounds, world.board, world.extent) == ((0, 0, 3, 3), (-4, -3, 8, 6), (-4, -3, 8, 6))
    assert (world.rule, world.engine) == ("B3/S23:T8,6", "cpu")
    assert "1 CPU thread" in world.device
    assert issubclass(vida.Notice, UserWarning)


def test_the_version_is_the_commands(command):
    assert command("--version").split() == ["vida", vida.__version__]


def test_a_saved_pickle_opens(root):
    world = pickle.loads((root / "tests/fixtures/glider.pickle").read_bytes())
    assert (world.rule, world.generation, world.bounds) == ("B3/S23:T8,6", 4, (0, 0, 3, 3))


def test_the_stubs_name_all_that_the_native_module_has(root):
    stubs = (root / "python/vida/_native.pyi").read_text()
    native = {name for name in vars(vida._native.World) if not name.startswith("_")}
    assert set(re.findall(r"def (\w+)", stubs)) == native


@pytest.mark.parametrize("name", ["comet.rle", "decay.rle3"])
def test_a_saved_pickle_with_more_states_or_dimensions_opens(root, name):
    source = root / "tests/fixtures" / name
    saved = pickle.loads(source.with_suffix(".pickle").read_bytes())
    expected = vida.World(source)
    assert (saved.rule, saved.generation, saved.bounds) == (
        expected.rule,
        expected.generation,
        expected.bounds,
    )
    assert np.array_equal(saved, expected)


def test_the_saved_array_of_a_box_opens(root):
    expected = vida.World(root / "tests/fixtures/decay.rle3")
    saved = root / "tests/fixtures/arrays/decay.npy"
    assert np.array_equal(np.load(saved), expected)
    assert np.array_equal(vida.World(saved, rule="445"), expected)
