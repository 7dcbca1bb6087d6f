import pickle
import shutil

import numpy as np
import pytest
from numpy.testing import assert_array_equal
from small_scenes import floor

import cistern

FILM = {"size": (32, 18), "samples": 1, "warmup": 2, "fps": 8}
OPTIONS = ["--size", "32x18", "--samples", 1, "--warmup", 2, "--fps", 8, "--environment", "sky"]


@pytest.fixture
def scene(room):
    return cistern.load(room, environment="sky")


def contents(folder, pattern):
    return [path.read_bytes() for path in sorted(folder.glob(pattern))]


def test_a_film_is_the_commands_whether_or_not_its_frames_pass_through_python(command, room, scene, tmp_path):
    command("render", room, *OPTIONS, "--frames", "0:3", "-o", tmp_path / "its_#.png")
    cistern.render_film(scene, tmp_path / "whole_#.png", **FILM)
    with cistern.FilmWriter(tmp_path / "sent_#.png", 4, scene=scene, **FILM) as writer:
        frames = []
        cistern.Renderer(scene).render_frames(4, lambda *frame: frames.append(pickle.dumps(frame)), **FILM)
        for frame in frames:
            writer.add(*pickle.loads(frame))
    expected = contents(tmp_path, "its_*.png")
    assert len(set(expected)) == 4
    assert contents(tmp_path, "whole_*.png") == contents(tmp_path, "sent_*.png") == expected


def test_an_interrupted_film_keeps_its_frames_and_the_command_resumes_it(command, room, scene, tmp_path):
    def interrupt(done):
        if done > 0.6:
            raise KeyboardInterrupt

    path = tmp_path / "shot_#.exr"
    with pytest.raises(KeyboardInterrupt):
        cistern.render_film(scene, path, progress=interrupt, **FILM)
    writer = cistern.FilmWriter(path, 4, scene=scene, resume=True, **FILM)
    assert (writer.remaining, writer.kept_frames, writer.kept_in) == (range(2, 4), 2, path)
    with pytest.raises(cistern.Error, match="seed"):
        cistern.render_film(scene, path, resume=True, seed=1, **FILM)
    command("render", room, *OPTIONS, "--frames", "0:3", "--resume", "-o", path)
    assert cistern.render_film(scene, path, resume=True, **FILM) is None


@pytest.mark.skipif(not shutil.which("ffmpeg"), reason="video needs ffmpeg")
def test_a_video_is_written(scene, tmp_path):
    assert cistern.render_film(scene, tmp_path / "a.mp4", **FILM).samples == 1
    assert (tmp_path / "a.mp4").read_bytes()[4:8] == b"ftyp"


def test_a_writer_refuses_frames_of_another_film(scene, tmp_path):
    pixels = np.ones((18, 32, 3))
    with cistern.FilmWriter(tmp_path / "#.exr", range(5, 7), **FILM) as writer:
        with pytest.raises(ValueError, match=r"have the shape \(18, 32, 3\)"):
            writer.add(5, pixels[1:])
        with pytest.raises(cistern.Error, match="out of turn"):
            writer.add(6, pixels)
        with pytest.raises(ValueError, match="fps is 24.0 for the render, but 8 for the FilmWriter"):
            cistern.Renderer(scene).render_frames(writer.remaining, writer, size=(32, 18), samples=1, warmup=2)
        writer.add(5, pixels)
    assert_array_equal(cistern.load_image(tmp_path / "5.exr"), pixels)
    with pytest.raises(ValueError, match="needs `frames`"):
        cistern.render_film(floor(), tmp_path / "#.png", **FILM)
