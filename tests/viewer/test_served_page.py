"""The page, with frames from `cistern view`."""

import os
import subprocess
from pathlib import Path

import pytest
import scenes
from harness import BUILD, FLOOR, MIDDLE, SKY, Server, Viewer
from PIL import Image


@pytest.fixture(autouse=True)
def opened(viewer: Viewer, server: Server) -> None:
    viewer.open(server.address)
    viewer.wait_for("red")


def test_it_shows_the_scene_and_keeps_its_names_as_text(viewer: Viewer) -> None:
    viewer.wait_for("red", FLOOR)
    viewer.wait_for("black", SKY)
    assert scenes.MARKUP in viewer.page.inner_text("#name")
    assert viewer.page.locator("#camera option").all_text_contents() == [scenes.MARKUP, "away"]
    assert viewer.page.locator("img").count() == 0
    viewer.page.select_option("#camera", label="away")
    viewer.wait_for("black")
    assert not viewer.errors


def test_mouse_keys_and_touch_move_the_camera(viewer: Viewer) -> None:
    page = viewer.page
    viewer.slide_away()
    viewer.wait_for("black")
    page.click("#home")
    viewer.wait_for("red")

    page.keyboard.down("d")
    viewer.wait_for("black")
    page.keyboard.up("d")
    page.click("#home")
    viewer.wait_for("red")

    page.click("#steering button[value=fly]")
    screen = page.context.new_cdp_session(page)
    for kind, points in [("touchStart", [100]), ("touchMove", [250]), ("touchMove", [400]), ("touchEnd", [])]:
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": 300} for x in points]})
    viewer.wait_for("black")
    assert not viewer.errors


def test_animation_plays_and_scrubs(viewer: Viewer) -> None:
    viewer.page.fill("#time", "1")
    viewer.wait_for("black")
    viewer.page.click("#play")
    viewer.wait_for("red")
    assert not viewer.errors


def test_each_method_runs_its_own_passes(viewer: Viewer) -> None:
    for method, stage in [("gi", "direct initial"), ("reference", "paths"), ("di", "spatial merge")]:
        viewer.choose_method(method)
        viewer.wait_for_text("#passes", stage)
        viewer.wait_for("red", FLOOR)
    assert not viewer.errors


def test_channels_show_the_surface_and_its_reservoirs(viewer: Viewer) -> None:
    shown = [
        ("normal", "blue", MIDDLE),
        ("albedo", "pale", FLOOR),
        ("failures", "blue", FLOOR),
        ("depth", "pale", MIDDLE),
    ]
    for channel, hue, place in shown:
        viewer.page.select_option("#channel", channel)
        viewer.wait_for(hue, place)
    assert not viewer.errors


def test_every_step_of_the_tour_renders(viewer: Viewer) -> None:
    for step in viewer.page.locator("#steps button").all():
        step.click()
        for _ in range(4):
            with viewer.page.expect_response("**/frame") as reply:
                pass
            assert reply.value.ok
    viewer.page.locator("#steps button").nth(4).click()
    viewer.wait_for_text("#left-side", "DI, 1 frame")
    viewer.photograph("served")
    assert not viewer.errors


def test_the_copied_command_renders_the_saved_image(viewer: Viewer, tmp_path: Path) -> None:
    viewer.slide_away()
    viewer.page.wait_for_function("() => parseInt(document.getElementById('progress').textContent.split(', ')[1]) > 40")
    with viewer.page.expect_download() as download:
        viewer.page.click("#save")
    viewer.page.click("#copy")
    path = {"PATH": f"{BUILD}:{os.environ['PATH']}"}
    subprocess.run(viewer.page.input_value("#command"), shell=True, cwd=tmp_path, env=os.environ | path, check=True)
    saved, rendered = (Image.open(file).convert("RGB") for file in (download.value.path(), tmp_path / "view.png"))
    differences = [abs(a - b) for a, b in zip(saved.tobytes(), rendered.tobytes(), strict=True)]
    assert sum(differences) / len(differences) < 1 < sum(saved.tobytes()) / len(differences)


def test_a_dropped_connection_is_told_and_mended(viewer: Viewer) -> None:
    viewer.page.context.set_offline(True)
    viewer.slide_away()
    viewer.wait_for_text("#message", "The connection to cistern view has dropped.")
    viewer.page.context.set_offline(False)
    viewer.wait_for("black")
    viewer.page.wait_for_selector("#message", state="hidden")
