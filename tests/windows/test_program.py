"""The zip for Windows, unpacked and used under Wine. scripts/test-windows sets up its display."""

import json
import os
import signal
import subprocess
import time
import zipfile
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
FIXTURES = ROOT / "tests/fixtures"
NAME = "café 生命 🙂"
SOUP = ["--board", "200x100", "--random", "0.4", "--seed", "3"]


@pytest.fixture(scope="session")
def unpacked(tmp_path_factory):
    folder = tmp_path_factory.mktemp("zip") / "Mes programmes é"
    [archive] = (ROOT / "build-windows").glob("vida-*.zip")
    with zipfile.ZipFile(archive) as opened:
        opened.extractall(folder)
    return folder / archive.stem


@pytest.fixture
def start(unpacked, tmp_path):
    started = []

    def start(*words):
        streams = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
        started.append(subprocess.Popen(["wine", unpacked / "vida.exe", *words], cwd=tmp_path, **streams))
        return started[-1]

    yield start
    for process in started:
        with process:
            process.kill()


@pytest.fixture
def vida(start):
    def vida(*words, stdin=b"", status=0):
        process = start(*words)
        output, errors = process.communicate(stdin, timeout=120)
        assert process.returncode == status, errors
        return output if status == 0 else errors

    return vida


def eventually(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def names_in(folder):
    return sorted(path.name for path in folder.iterdir())


def headers_of(program):
    return subprocess.check_output(["x86_64-w64-mingw32-objdump", "-p", program], text=True)


def test_the_zip_needs_only_what_windows_has(unpacked):
    of_windows = {"advapi32", "gdi32", "kernel32", "msvcrt", "shell32", "user32", "winmm"}
    programs = [*unpacked.glob("*.exe"), *unpacked.glob("*.dll")]
    lines = [line for program in programs for line in headers_of(program).splitlines()]
    needed = {Path(line.split()[-1]).stem.lower() for line in lines if "DLL Name:" in line}
    assert needed - of_windows == {"libgmp-10"}


def test_the_zip_has_a_licence_for_each_library(unpacked):
    libraries = set(names_in(ROOT / "build-windows/sources")) - {"include", "googletest", "rapidcheck"}
    for library in libraries:
        assert len(names_in(unpacked / "licences" / library)) > 1, library


def test_it_asks_for_the_strong_gpu(unpacked):
    headers = headers_of(unpacked / "vida.exe")
    assert "NvOptimusEnablement" in headers
    assert "AmdPowerXpressRequestHighPerformance" in headers


def test_numbers_pass_32_bits(vida):
    report = json.loads(vida("run", "glider", "-n", "4e12", "--json"))
    assert report["generation"] == 4 * 10**12
    assert abs(report["bounds"]["x"] - 10**12) < 3
    seeded = [
        vida("run", "--soup", "16", "--random", "0.5", "--seed", str(seed), "-o", "-")
        for seed in (1, 2**32 + 1)
    ]
    assert seeded[0] != seeded[1]


@pytest.mark.parametrize("rule", ["B3/S23", "B2ci3ai4c8/S02ae3eijkq4iz5ar6i7e", "/2/3"])
def test_the_engines_agree(vida, rule):
    engines = ["reference", "cpu", "gpu", "fragment"]
    results = {
        vida("run", *SOUP, "--rule", rule, "-n", "20", "--engine", engine, "-o", "-") for engine in engines
    }
    assert len(results) == 1


def test_names_may_be_any_unicode(vida, tmp_path):
    vida("run", "glider", "-o", f"{NAME}.rle")
    vida("run", f"{NAME}.rle", "-n", "4", "-o", f"{NAME}.rle")
    assert json.loads(vida("run", f"{NAME}.rle", "--json"))["generation"] == 4
    assert names_in(tmp_path) == [f"{NAME}.rle"]
    assert f"{NAME}.mc".encode() in vida("run", f"{NAME}.mc", status=2)


def test_capitals_do_not_make_another_name(vida, tmp_path):
    vida("run", "glider", "-o", "Snap1.rle")
    kept = (tmp_path / "Snap1.rle").read_bytes()
    vida("run", "Snap1.rle", "-n", "2", "-o", "snap%d.rle", status=2)
    assert b"same file" in vida("run", "glider", "--checkpoint", "job.rle", "-o", "JOB.rle", status=2)
    assert b"device" in vida("run", "glider", "-o", "nul.rle", status=2)
    assert names_in(tmp_path) == ["Snap1.rle"]
    assert (tmp_path / "Snap1.rle").read_bytes() == kept


def test_a_checkpoint_on_a_network_share_resumes(vida, tmp_path):
    server = Path(os.environ["WINEPREFIX"]) / "dosdevices/unc/server"
    server.mkdir(parents=True, exist_ok=True)
    (server / "share").unlink(missing_ok=True)
    (server / "share").symlink_to(tmp_path)
    job = ["run", *SOUP, "-n", "10", "--checkpoint", r"\\server\share\c", "-o", "-"]
    assert vida(*job) == vida(*job)
    assert names_in(tmp_path) == ["c"]


def test_pipes_are_binary(vida, tmp_path):
    vida("run", *SOUP, "-o", "soup.pbm")
    cells = (tmp_path / "soup.pbm").read_bytes()
    assert b"\x1a" in cells
    assert vida("run", "-", "-o", "-", stdin=cells) == vida("run", "soup.pbm", "-o", "-")
    header = b"P6\n32 32\n255\n"
    frames = vida(
        "export", "glider", "--size", "32x32", "--colours", "0a0d1a,ffffff", "--frames", "2", "-o", "-"
    )
    assert frames.startswith(header)
    assert b"\n\r\x1a" in frames
    assert len(frames) == 2 * (len(header) + 3 * 32 * 32)


def test_it_exports_into_folders_and_in_reverse(vida, tmp_path):
    film = ["export", "glider", "--size", "32x32", "--frames", "2"]
    vida(*film, "-o", f"Z:{tmp_path}\\{NAME}\\%d.png")
    assert names_in(tmp_path / NAME) == ["0.png", "1.png"]
    vida(*film, "--reverse", "-o", f"{NAME}.gif")
    assert (tmp_path / f"{NAME}.gif").read_bytes().startswith(b"GIF89a")
    assert names_in(tmp_path) == [NAME, f"{NAME}.gif"]


def test_video_goes_to_the_ffmpeg_beside_it(vida, unpacked, tmp_path):
    film = ["export", "glider", "--size", "32x32", "--frames", "2", "--lossless", "-o", f"{NAME}.mp4"]
    stand_in = tmp_path / "ffmpeg.exe"
    source = Path(__file__).with_name("ffmpeg_stand_in.cpp")
    subprocess.run(
        ["x86_64-w64-mingw32-g++-posix", "-municode", "-static", source, "-o", stand_in], check=True
    )
    assert b"needs the ffmpeg program" in vida(*film, status=1)  # never that of the current folder

    stand_in.rename(unpacked / "ffmpeg.exe")
    vida(*film)
    assert names_in(tmp_path) == [f"{NAME}.mp4"]
    assert (tmp_path / f"{NAME}.mp4").stat().st_size == 2 * 3 * 32 * 32


def test_control_c_saves_a_checkpoint(start, vida, tmp_path):
    job = ["run", "--board", "512", "--random", "0.4", "--rule", "B34/S34", "--engine", "cpu"]
    process = start(*job, "-n", "1e12", "--checkpoint", "c", "--stats", "s.csv")
    eventually(lambda: (tmp_path / "s.csv").exists() and (tmp_path / "s.csv").stat().st_size > 100)
    process.send_signal(signal.SIGINT)  # Wine makes it Ctrl+C
    assert process.wait(60) == 130
    assert names_in(tmp_path) == ["c", "s.csv"]
    saved = json.loads(vida("run", "c", "--json"))
    unbroken = json.loads(vida(*job, "-n", str(saved["generation"]), "--json"))
    assert saved["generation"] > 0
    assert saved["population"] == unbroken["population"]


@pytest.mark.parametrize(("name", "board"), [("a.rle", "32"), ("a.rle3", "16x16x16")])
def test_a_pattern_may_be_replaced_by_its_future(vida, name, board):
    vida("run", "--board", board, "--random", "0.3", "-o", name)
    vida("run", name, "-n", "2", "-o", name)
    assert json.loads(vida("run", name, "--json"))["generation"] == 2


def test_what_linux_saved_opens(vida):
    assert vida("run", FIXTURES / "comet.mc", "-o", "-") == (FIXTURES / "comet.rle").read_bytes()


def test_the_window_draws_saves_and_keeps_its_settings(start, vida, tmp_path):
    def xdotool(line):
        return subprocess.run(["xdotool", *line.split()], capture_output=True, text=True).stdout

    def shows(title):
        return lambda: title in xdotool("search --onlyvisible --name generation getwindowname")

    roaming = Path(os.environ["WINEPREFIX"]).glob("drive_c/users/*/AppData/Roaming")
    settings = next(roaming) / "vida/settings.json"
    settings.unlink(missing_ok=True)
    window = start("--region", "0,0,40,24", "--cell-size", "20", "--size", "800x480")
    eventually(shows("0 cells"))
    for x in (110, 130, 150):
        xdotool(f"search --onlyvisible --name paused windowfocus mousemove --window %1 {x} 110 click 1")
    eventually(shows("3 cells"))
    xdotool("key l ctrl+shift+s")
    eventually(shows("asking"))
    xdotool("key r o w Return")
    eventually((tmp_path / "row.rle").exists)
    xdotool("key ctrl+q")
    assert window.wait(60) == 0
    assert vida("run", "row.rle", "-o", "-").endswith(b"\n3o!\n")
    assert "grid" in json.loads(settings.read_bytes())
