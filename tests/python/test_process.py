"""Threads, signals, forks and the end of the interpreter."""

import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from numpy.testing import assert_array_equal

import vida


def test_worlds_live_in_several_threads():
    def work(seed):
        world = vida.World(board=(96, 70), random=0.4, seed=seed, engine=["gpu", "cpu", "fragment"][seed % 3])
        for _ in range(10):
            world.step(3)
        return world, world.image(cell_size=1, theme="mono")

    with ThreadPoolExecutor(6) as pool:
        results = list(pool.map(work, range(6)))
    for seed, (world, image) in enumerate(results):  # their threads have ended
        expected = vida.World(board=(96, 70), random=0.4, seed=seed, engine="reference").step(30)
        assert_array_equal(image[..., 0] > 127, expected)
        assert_array_equal(world.step(), expected.step())


@pytest.mark.parametrize("engine", ["cpu", "gpu"])
def test_threads_share_a_world(engine):
    world = vida.World("glider", board=16, engine=engine)
    with ThreadPoolExecutor(4) as pool:
        populations = set(pool.map(lambda _: np.asarray(world.step(2)).sum(), range(64)))
    assert (world.generation, populations) == (128, {5})
    assert_array_equal(world, vida.World("glider", board=16))


def test_an_array_is_of_one_moment():
    world = vida.World("glider", engine="cpu")
    with ThreadPoolExecutor(4) as pool:
        populations = set(pool.map(lambda _: np.asarray(world.step(40)).sum(), range(2000)))
    assert populations == {5}


def test_another_thread_runs_and_watches_during_a_step():
    # Seeds never settles, so the step ends only once this thread has cleared the board.
    world = vida.World(board=1500, random=0.2, rule="B2/S", engine="cpu", threads=1)
    stepper = threading.Thread(target=world.step, args=[10**15], daemon=True)
    stepper.start()
    while world.generation == 0:
        pass
    world.write(np.zeros((1500, 1500), bool))
    stepper.join()
    assert (world.generation, world.population) == (10**15, 0)


@pytest.mark.parametrize(
    ("engine", "call"),
    [
        ("cpu", "world.step(10**15)"),
        ("gpu", "world.step(10**15)"),
        ("cpu", "world.identify(10**15)"),
        ("cpu", "world.export('x.gif', frames=10**6, size=32)"),
        ("cpu", "vida.census(10**12)"),
    ],
)
def test_ctrl_c_stops_long_work(script, engine, call):
    script(f"""
        import os, signal, threading, numpy as np, pytest, vida
        signal.signal(signal.SIGINT, signal.default_int_handler)
        start = dict(board=1100, random=0.2, rule="B2/S")
        world = vida.World(**start, engine="{engine}")
        with pytest.raises(KeyboardInterrupt):
            threading.Timer(0.1, os.kill, [os.getpid(), signal.SIGINT]).start()
            {call}
        assert np.array_equal(world, vida.World(**start, engine="cpu").step(world.generation))
    """)


@pytest.mark.parametrize(
    "call", ["step(10**15)", "identify(10**15)", "export('x.gif', frames=10**6, size=32)"]
)
def test_a_signal_handler_may_save_a_world_that_is_at_work(script, call):
    script(f"""
        import signal, numpy as np, pytest, vida
        world = vida.World(board=1100, random=0.2, rule="B2/S")
        def save(*_):
            world.save("last.pbm")
            raise TimeoutError
        signal.signal(signal.SIGALRM, save)
        with pytest.raises(TimeoutError):
            signal.setitimer(signal.ITIMER_REAL, 0.05)
            world.{call}
        assert np.array_equal(vida.World("last.pbm"), world)
    """)


def test_a_forked_child_has_the_cpu_and_is_told_of_the_gpu(script):
    script("""
        import os, pickle, warnings, pytest, vida
        warnings.simplefilter("ignore", DeprecationWarning)
        on_gpu = vida.World("glider", board=16, engine="gpu")
        on_cpu = vida.World(board=2048, random=0.5).step(2)
        on_cpu.image(16)
        sent = pickle.dumps(on_gpu)
        if os.fork() == 0:
            with pytest.warns(vida.Notice, match="going on with the CPU"):
                assert pickle.loads(sent).step(4).population == 5
            for use in (on_gpu.step, on_cpu.image, lambda: vida.World(board=9, engine="gpu")):
                with pytest.raises(RuntimeError, match="spawn"):
                    use()
            del on_gpu, use
            os._exit(on_cpu.step(2).population != vida.World(board=2048, random=0.5).step(4).population)
        assert os.wait()[1] == 0
        assert on_gpu.step(4).population == 5
    """)


def test_the_interpreter_ends_quietly_with_worlds_at_work(script):
    script("""
        import threading, time, vida
        kept = vida.World("glider", board=16, engine="gpu").step()
        def work(world, generations):
            while True:
                world.step(generations)
        for generations in (1, 10**15):
            world = vida.World(board=1100, random=0.2, rule="B2/S")
            threading.Thread(target=work, args=[world, generations], daemon=True).start()
        time.sleep(0.1)
    """)
