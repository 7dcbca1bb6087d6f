import os
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from numpy.testing import assert_array_equal
from small_scenes import SMALL

import cistern

ENDLESS = {"size": (32, 32), "samples": 10**9}


def test_ctrl_c_ends_a_render_and_leaves_the_renderer_usable(renderer):
    """The timer's thread can only send the signal if the render has let go of the GIL."""
    before = renderer.render(**SMALL).pixels
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    for endless in (lambda: renderer.render(**ENDLESS), lambda: renderer.verify(**ENDLESS)):
        with pytest.raises(KeyboardInterrupt):
            threading.Timer(0.2, os.kill, (os.getpid(), signal.SIGINT)).start()
            endless()
    signal.signal(signal.SIGINT, previous)
    assert_array_equal(renderer.render(**SMALL).pixels, before)


def test_another_thread_cancels(renderer):
    running = threading.Event()
    with ThreadPoolExecutor() as pool:
        render = pool.submit(renderer.render, **ENDLESS, progress=lambda done: running.set())
        running.wait()
        renderer.cancel()
        assert isinstance(render.exception(), cistern.Cancelled)
    assert renderer.render(**SMALL).pixels.all()


def test_threads_take_turns(renderer):
    def work(seed):
        viewport = cistern.Viewport(renderer, size=(16, 16))
        viewport.step()
        renderer.get_light(0)
        return renderer.render(**SMALL, seed=seed, progress=lambda done: None).pixels

    with ThreadPoolExecutor(4) as pool:
        assert_array_equal(list(pool.map(work, range(12))), [work(seed) for seed in range(12)])


def test_a_callback_may_raise_but_not_use_its_renderer(renderer):
    with pytest.raises(ZeroDivisionError):
        renderer.render_frames(2, lambda number, image: 1 / 0, **SMALL)
    for use in (lambda done: renderer.render(**SMALL), lambda done: renderer.move_lights([(0, 2, 0)])):
        with pytest.raises(cistern.Error):
            renderer.render(**SMALL, progress=use)
    assert renderer.render(**SMALL).pixels.all()


@pytest.mark.parametrize("progress", ["None", "lambda done: None"])
def test_python_exits_cleanly_while_a_daemon_thread_renders(progress):
    script = f"""
import threading, time, cistern, small_scenes
renderer = cistern.Renderer(small_scenes.floor(), "cpu")
threading.Thread(target=lambda: renderer.render(**{ENDLESS}, progress={progress}), daemon=True).start()
time.sleep(0.3)
"""
    ended = subprocess.run([sys.executable, "-Bc", script], cwd=Path(__file__).parent, capture_output=True, text=True)
    assert (ended.returncode, ended.stderr) == (0, "")
