"""Pictures, films, identify and census give what the commands do."""

import json
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_array_equal

import vida


@pytest.mark.parametrize("engine", ["cpu", "gpu"])
def test_an_image_shows_the_cells(engine):
    world = vida.World(board=(40, 24), random=0.4, engine=engine).step(5)
    image = world.image(cell_size=1, theme="mono")
    assert (image.shape, image.dtype) == ((24, 40, 3), np.uint8)
    assert_array_equal(image[..., 0] > 127, world)
    assert_array_equal(world.image(cell_size=1, transparent=True)[..., 3] > 127, world)


def test_an_image_is_the_commands_picture(command, run):
    command("export pulsar --size 90x60 --caption {population} --label 1,2,Hi -o x.png")
    run("ffmpeg", "-i", "x.png", "-f", "rawvideo", "-pix_fmt", "rgb24", "x.raw")
    image = vida.World("pulsar").image((90, 60), caption="{population}", labels=[(1, 2, "Hi")])
    assert image.tobytes() == Path("x.raw").read_bytes()


@pytest.mark.parametrize(
    ("name", "keywords", "flags"),
    [
        (
            "x.png",
            {"skip": 9, "trail": 3, "theme": "paper", "grid": True},
            "-n 9 --trail 3 --theme paper --grid",
        ),
        (
            "x.png",
            {"cells": "hexagon", "colors": "000,f00", "transparent": True},
            "--cells hexagon --colors 000,f00 --transparent",
        ),
        (
            "x.png",
            {"cell_size": 0.25, "exposure": 7, "shutter": 2},
            "--cell-size 0.25 --exposure 7 --shutter 2",
        ),
        ("x.svg", {"region": (-1, 0, 9, 5)}, "--region=-1,0,9,5"),
        ("x.gif", {"loop": True, "follow": True, "plays": 2, "fps": 5}, "--loop --follow --plays 2 --fps 5"),
        (
            "x.gif",
            {"frames": 4, "step": 1 / 3, "reverse": True, "zoom_to": 3},
            "--frames 4 --step 1/3 --reverse --zoom-to 3",
        ),
        (
            "x.gif",
            {"frames": 4, "step": Fraction(3, 2), "step_to": 40, "fit": True},
            "--frames 4 --step 3/2 --step-to 40 --fit",
        ),
        ("x.gif", {"camera": Path("keys"), "smooth": True}, "--camera keys --smooth"),
        ("x.mp4", {"frames": 2, "crf": 40}, "--frames 2 --crf 40"),
        ("x.mp4", {"frames": 2, "lossless": True}, "--frames 2 --lossless"),
        ("x.gif", {"frames": 2, "script": True}, "--frames 2 --script"),
    ],
)
def test_an_export_is_the_commands(command, name, keywords, flags):
    Path("keys").write_text("0 0 0 4\n2 9 9 8\n5 9 20 2\n")
    Path("ship.rle").write_text("#C [[ ZOOM 3 ]]\nx = 3, y = 3\nbo$2bo$3o!\n")
    command(f"export ship.rle --size 64x48 {flags} -o command-{name}")
    world = vida.World("ship.rle")
    world.export(name, size=(64, 48), **keywords)
    assert Path(name).read_bytes() == Path(f"command-{name}").read_bytes()
    assert (world.generation, world.bounds) == (0, (0, 0, 3, 3))


def test_a_world_on_the_gpu_is_filmed_from_where_it_is(command):
    world = vida.World(board=32, random=0.4, engine="gpu").step(7)
    world.save("now.rle")
    world.export("frames/%d.png", frames=3, cell_size=2)
    command("export now.rle --frames 3 --cell-size 2 -o command/%d.png")
    assert Path("frames/2.png").read_bytes() == Path("command/2.png").read_bytes()
    assert world.generation == 7


def test_a_notebook_shows_a_picture():
    world = vida.World("gosper-gun").step(30)
    png = world._repr_png_()
    assert png.startswith(b"\x89PNG")
    assert png != world.step()._repr_png_()
    assert repr(world.step(29)) == "<vida.World B3/S23, generation 60, population 46>"


@pytest.mark.parametrize("engine", ["auto", "gpu", "hashlife"])
@pytest.mark.parametrize("pattern", ["pulsar", "diehard"])
def test_identify_is_the_commands(command, pattern, engine):
    world = vida.World(pattern, engine=engine)
    assert world.identify() == json.loads(command(f"identify {pattern} --json"))
    assert_array_equal(world, vida.World(pattern))
    assert world.generation == 0
    assert world.identify(max_generations=1)["outcome"] == "unknown"


def test_a_census_is_the_commands(command):
    counted = vida.census(30, soup=(8, 10), random=0.4, seed=5, symmetry="C2_4", rule="B38/S23")
    flags = "--soups 30 --soup 8x10 --random 0.4 --seed 5 --symmetry C2_4 --rule B38/S23 --json"
    assert counted | {"seconds": 0} == json.loads(command(f"census {flags}")) | {"seconds": 0}
    assert counted["objects"] > 0
    with pytest.raises(ValueError, match=r"two states.*World\.identify"):
        vida.census(1, rule="WireWorld")
