"""Arrays in and out, and stepping, against plain NumPy."""

import copy
import pickle
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_array_equal

import vida

GLIDER = np.array([[0, 1, 0], [0, 0, 1], [1, 1, 1]], np.uint8)


def soup(shape, states=2, seed=1):
    return np.random.default_rng(seed).integers(0, states, shape, np.uint8)


def neighbours(live):
    return sum(np.roll(live, (y, x), (0, 1)) for y in (-1, 0, 1) for x in (-1, 0, 1)) - live


def life(cells):
    count = neighbours(cells)
    return ((count == 3) | ((cells == 1) & (count == 2))).astype(np.uint8)


def brians_brain(cells):
    born = (cells == 0) & (neighbours((cells == 1).astype(np.uint8)) == 2)
    return (born + 2 * (cells == 1)).astype(np.uint8)


@pytest.mark.parametrize("engine", ["cpu", "gpu", "fragment", "reference"])
@pytest.mark.parametrize(("rule", "states", "step"), [("Life", 2, life), ("/2/3", 3, brians_brain)])
def test_a_torus_equals_numpy(engine, rule, states, step):
    cells = soup((67, 131), states)
    world = vida.World(cells, edges="wrap", engine=engine, rule=rule).step(50)
    for _ in range(50):
        cells = step(cells)
    assert_array_equal(np.asarray(world), cells)
    assert (world.engine, world.states, world.generation) == (engine, states, 50)
    assert world.population == np.count_nonzero(cells) > 0


@pytest.mark.parametrize("engine", ["auto", "cpu", "gpu", "hashlife"])
def test_the_plane_equals_numpy(engine):
    world = vida.World(soup((20, 30)), engine=engine).step(10)
    world.write(GLIDER, 4, -3)
    cells = np.pad(soup((20, 30)), 30)
    for generation in range(20):
        if generation == 10:
            cells[27:30, 34:37] = GLIDER
        cells = life(cells)
    assert_array_equal(world.step(10).read(-30, -30, 90, 80), cells)


def test_dead_edges_do_not_wrap():
    cells = soup((9, 12))
    assert_array_equal(vida.World(cells, edges="dead").step(), life(np.pad(cells, 1))[1:-1, 1:-1])


def test_numbers_are_exact():
    world = vida.World("gosper-gun").step(30 * 10**20)
    assert world.generation == 30 * 10**20
    assert world.population == 36 + 5 * 10**20
    assert world.bounds[2] > 2**64
    assert_array_equal(world.read(0, 0, 36, 9), vida.World("gosper-gun").step(300).read(0, 0, 36, 9))
    with pytest.raises(MemoryError, match="64-bit"):
        np.asarray(world)


def test_numbers_pass_pythons_limit_on_digits():
    world = vida.World(f"#CXRLE Gen=1{'0' * 5000}\nx = 2, y = 2\n2o$2o!").step(np.int8(3))
    assert world.generation == world.identify()["generation"] == 10**5000 + 3
    assert "1.000e+5000" in repr(world)


@pytest.mark.parametrize("code", ["?", *np.typecodes["AllInteger"], *np.typecodes["Float"], ">i4", ">f8"])
def test_any_type_and_stride_goes_in(code):
    whole = soup((70, 140)).astype(code)
    row = np.broadcast_to(whole[0], (5, 140))
    for view in (whole, whole.T, whole[::-1], whole[3::2, ::-3], whole[:, 5:90], whole[:1], row):
        assert_array_equal(vida.World(view, edges="wrap"), view)


def test_lists_and_worlds_go_in():
    assert_array_equal(vida.World(GLIDER.tolist()), GLIDER)
    world = vida.World("glider", rule="B36/S23", board=16).step(4)
    other = vida.World(world, engine="gpu")
    assert (other.rule, other.generation, other.bounds, other.engine) == (world.rule, 4, world.bounds, "gpu")
    assert vida.World(world, rule="Life").rule == "B3/S23:T16,16"


@pytest.mark.parametrize("grid", ["T9,6", "P9,6", "K9*,6", "C9,6", "T9+2,6", "S6"])
def test_an_array_as_large_as_any_board_is_the_board(grid):
    cells = np.zeros_like(vida.World(rule=f"Life:{grid}"))
    cells[:3, :3] = GLIDER
    assert_array_equal(vida.World(cells, rule=f"Life:{grid}"), cells)
    assert_array_equal(vida.World(cells, board=cells.shape[::-1]), cells)


@pytest.mark.parametrize("number", [np.int8, np.int64, np.uint64])
def test_numpys_scalars_serve_as_numbers(number):
    side, one = number(9), number(1)
    world = vida.World(
        board=(side, side), random=np.float32(0.5), seed=side, threads=one, memory=np.int32(2**24)
    )
    assert_array_equal(world.step(one), vida.World(board=9, random=0.5, seed=9).step())
    assert world.read(one, one, one, one).shape == (1, 1)
    assert world.image(side, region=np.array([0, 0, 2, 2], number), grid=np.True_).shape == (9, 9, 3)


@pytest.mark.parametrize("order", ["C", "F"])
@pytest.mark.parametrize(("height", "width"), [(1100, 2099), (2, 270_001)])
def test_an_array_of_several_bands_and_all_states_comes_back(order, height, width):
    cells = soup((height, width), 256)
    world = vida.World(rule="/2/256", engine="cpu")
    world.write(cells.astype(np.int16, order), -77, -1001)
    assert_array_equal(world.read(-77, -1001, width, height), cells)


def test_where_arrays_lie():
    plane = vida.World(np.pad(GLIDER, ((1, 0), (2, 0))))
    assert (plane.bounds, plane.extent, plane.board) == ((2, 1, 3, 3), (2, 1, 3, 3), None)
    board = vida.World(board=(8, 5))
    assert (board.bounds, board.extent, board.board) == (None, (-4, -2, 8, 5), (-4, -2, 8, 5))
    board.write(GLIDER)
    assert board.bounds == (-4, -2, 3, 3)
    assert vida.World(GLIDER, board=9).bounds == (-1, -1, 3, 3)
    assert np.asarray(vida.World()).shape == (0, 0)
    assert vida.World().read(0, 0, 0, 3).shape == (3, 0)
    plane.write(GLIDER, 2**63 - 3, -(2**63))
    assert_array_equal(plane.read(2**63 - 3, -(2**63), 3, 3), GLIDER)


def test_arrays_are_copies():
    cells = GLIDER.copy()
    world = vida.World(cells, edges="dead")
    cells[:] = 0
    np.asarray(world)[:] = 0
    assert_array_equal(np.asarray(world, dtype=float), GLIDER)


def test_marks_are_in_the_array_but_not_the_population():
    world = vida.World("glider", rule="LifeHistory").step(8)
    assert (world.population, world.bounds, world.extent) == (5, (2, 2, 3, 3), (0, 0, 5, 5))
    assert set(np.asarray(world).flat) == {0, 1, 2}


def test_every_kind_of_pattern_opens():
    Path("block").write_text("x = 3, y = 3\nbo$2bo$3o!\n")
    for pattern in ("glider", "block", Path("block"), "bo$2bo$3o!", ".O.\n..O\nOOO", "xq4_153"):
        assert vida.World(pattern).identify()["census"][0]["name"] == "glider"
    assert "gosper-gun" in vida.patterns()
    with pytest.raises(FileNotFoundError):
        vida.World(Path("glider"))


@pytest.mark.parametrize(
    ("keywords", "flags"),
    [
        (
            {"board": (40, 30), "random": 0.35, "seed": 2**64 - 1},
            f"--board 40x30 --random 0.35 --seed {2**64 - 1}",
        ),
        ({"soup": 16, "random": 0.5, "symmetry": "D8_1"}, "--soup 16 --random 0.5 --symmetry D8_1"),
        (
            {"board": 64, "edges": "dead", "random": 0.5, "rule": "Bosco"},
            "--board 64 --edges dead --random 0.5 --rule Bosco",
        ),
        ({"rule": "B2/S34H:K20*,20", "random": 0.3}, "--rule B2/S34H:K20*,20 --random 0.3"),
        ({"text": "Hi", "soup": (60, 30)}, "--text Hi --soup 60x30"),
    ],
)
def test_options_mean_what_the_flags_do(command, keywords, flags):
    vida.World(**keywords).step(5).save("library.rle")
    command(f"run {flags} -n 5 -o command.rle")
    assert Path("library.rle").read_text() == Path("command.rle").read_text()


def test_npy_files_pass_between_numpy_and_the_command(command):
    np.save("in.npy", np.asfortranarray(soup((33, 70)), float))
    command("run in.npy --board fit -n 1 -o out.npy")
    assert_array_equal(np.load("out.npy"), life(soup((33, 70))))
    assert_array_equal(vida.World("out.npy", edges="wrap"), np.load("out.npy"))


def pickled(world):
    return pickle.loads(pickle.dumps(world))


@pytest.mark.parametrize("duplicate", [copy.copy, copy.deepcopy, pickled])
@pytest.mark.parametrize(
    "keywords",
    [
        {},
        {"edges": "wrap", "engine": "gpu"},
        {"rule": "/2/3"},
        {"rule": "B0123/S01"},
        {"rule": "Own", "rules": ["rules"]},
    ],
)
def test_a_copy_goes_its_own_way(duplicate, keywords):
    Path("rules").mkdir()
    table = "n_states:2\nneighborhood:vonNeumann\nsymmetries:permute\n0,1,0,0,0,1\n"
    Path("rules/Own.rule").write_text("@RULE Own\n@TABLE\n" + table)
    world = vida.World(soup((21, 30)), **keywords).step(3)
    world.notes = ["kept"]
    twin = duplicate(world).step(4)
    assert twin.notes == world.notes
    assert (twin.notes is world.notes) == (duplicate is copy.copy)
    assert (world.generation, twin.generation) == (3, 7)
    world.step(4)
    assert (twin.rule, twin.extent, twin.engine == "gpu") == (world.rule, world.extent, world.engine == "gpu")
    assert_array_equal(twin, world)


def test_a_pickle_keeps_its_limits_and_is_small_for_a_sparse_board():
    world = vida.World("glider", board=4000, engine="cpu", threads=1, memory=2**23).step(5)
    assert len(pickle.dumps(world)) < 1000
    twin = pickled(world)
    assert (twin.bounds, twin.device) == (world.bounds, world.device)
    with pytest.raises(MemoryError):
        pickled(vida.World(memory=2**20)).read(0, 0, 9000, 9000)
