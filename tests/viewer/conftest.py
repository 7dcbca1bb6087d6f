import shutil
from collections.abc import Iterator
from pathlib import Path

import pytest
import scenes
from harness import Server, Viewer
from playwright.sync_api import Browser, sync_playwright


@pytest.fixture(scope="session")
def browser() -> Iterator[Browser]:
    chromium = shutil.which("chromium")
    assert chromium, "these tests need Chromium: scripts/install test"
    with sync_playwright() as playwright:
        flags = ["--enable-unsafe-webgpu", "--use-webgpu-adapter=swiftshader", "--disable-gpu-watchdog"]
        yield playwright.chromium.launch(executable_path=chromium, args=flags)


@pytest.fixture
def viewer(browser: Browser) -> Iterator[Viewer]:
    with browser.new_context(viewport={"width": 1100, "height": 760}, has_touch=True) as context:
        yield Viewer(context.new_page())


@pytest.fixture
def scene(tmp_path: Path) -> Path:
    return scenes.glb(tmp_path / f"it's {scenes.MARKUP}.glb", (1, 0, 0))


@pytest.fixture
def server(scene: Path) -> Iterator[Server]:
    server = Server(scene, "--exposure", "0")
    yield server
    server.stop()
