"""The page that `make web` builds, on SwiftShader."""

import base64
import functools
import gzip
import http.server
import threading
from collections.abc import Iterator
from pathlib import Path

import pytest
import scenes
from harness import BUILD, FLOOR, SKY, Viewer

SITE = BUILD / "web"
pytestmark = pytest.mark.skipif(not (SITE / "cistern.wasm").exists(), reason="`make web` builds the page")

DROP = """(files) => {
  const dataTransfer = new DataTransfer();
  for (const [name, bytes] of files) dataTransfer.items.add(new File([Uint8Array.fromBase64(bytes)], name));
  document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}"""
LOSE_DEVICE = """() => {
  const create = GPUDevice.prototype.createCommandEncoder;
  GPUDevice.prototype.createCommandEncoder = function () {
    this.destroy();
    return create.call(this);
  };
}"""


@pytest.fixture
def site() -> Iterator[str]:
    handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=SITE)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


def drop(viewer: Viewer, *files: Path) -> None:
    viewer.page.evaluate(DROP, [[file.name, base64.b64encode(file.read_bytes()).decode()] for file in files])


def drop_folder(viewer: Viewer, folder: Path) -> None:
    """Through the browser, since a script cannot make up a folder."""
    session = viewer.page.context.new_cdp_session(viewer.page)
    data = {"items": [], "files": [str(folder)], "dragOperationsMask": 1}
    for step in ["dragEnter", "dragOver", "drop"]:
        session.send("Input.dispatchDragEvent", {"type": step, "x": 200, "y": 200, "data": data})


def patch_worker(viewer: Viewer, script: str) -> None:
    """Runs a script in the page's worker before it starts, to stand in for another browser."""
    body = f"{(SITE / 'worker.js').read_text()}\n{script}"
    viewer.page.context.route("**/worker.js", lambda route: route.fulfill(body=body, content_type="text/javascript"))


def test_it_is_under_three_megabytes_compressed() -> None:
    assert sum(len(gzip.compress(file.read_bytes())) for file in SITE.iterdir()) < 3e6


def test_a_browser_without_webgpu_is_told(viewer: Viewer, site: str) -> None:
    patch_worker(viewer, "delete WorkerNavigator.prototype.gpu;")
    viewer.open(site)
    viewer.wait_for_text("#message", "This browser has no WebGPU.")
    viewer.page.click("#steps button")
    viewer.slide_away()
    assert not viewer.errors


def test_a_scene_too_large_for_the_adapter_is_refused(viewer: Viewer, site: str) -> None:
    patch_worker(viewer, "Object.defineProperty(GPUSupportedLimits.prototype, 'maxBufferSize', { value: 65536 });")
    viewer.open(site)
    viewer.wait_for_text("#message", "the scene needs")
    assert not viewer.errors


def test_a_visit(viewer: Viewer, site: str, scene: Path, tmp_path: Path) -> None:
    """One long test, since SwiftShader is slow to compile the shaders."""
    page = viewer.page
    page.set_default_timeout(600_000)
    requests: list[str] = []
    page.context.on("request", lambda request: requests.append(f"{request.method} {request.url}"))
    viewer.open(site)
    viewer.wait_for_text("#passes", "spatial merge")
    assert {"red", "green"} <= {viewer.hue_at((x / 8, y / 8)) for x in range(8) for y in range(8)}
    viewer.photograph("static")
    viewer.choose_method("reference")
    page.uncheck("#setting-denoise")
    viewer.wait_for_text("#passes", "paths")

    drop(viewer, scene)
    viewer.wait_for("black", SKY)
    viewer.wait_for("red")
    viewer.wait_for("red", FLOOR)
    assert scenes.MARKUP in page.inner_text("#name") and page.locator("img").count() == 0
    viewer.slide_away()
    viewer.wait_for("black")
    page.click("#home")
    viewer.wait_for("red")

    page.fill("#time", "1")
    viewer.wait_for("black")

    broken = tmp_path / "broken.glb"
    broken.write_bytes(scene.read_bytes()[:100])
    drop(viewer, broken)
    viewer.wait_for_text("#message", "Cannot read broken.glb")
    page.fill("#time", "0")
    viewer.wait_for("red")

    page.select_option("#channel", "albedo")
    for image_format in ["png", "jpeg", "webp"]:
        page.set_input_files("#files", scenes.gltf_with_blue_floor(tmp_path, image_format))
        viewer.wait_for("blue", FLOOR)
        drop(viewer, scene)
        viewer.wait_for("pale", FLOOR)

    (tmp_path / "folder/model").mkdir(parents=True)
    scenes.gltf_with_blue_floor(tmp_path / "folder/model", "png")
    drop_folder(viewer, tmp_path / "folder")
    viewer.wait_for("blue", FLOOR)
    drop(viewer, scene)
    viewer.wait_for("pale", FLOOR)

    page.select_option("#channel", "colour")
    drop(viewer, scenes.blue_sky(tmp_path / "sky.hdr"))
    viewer.wait_for("blue", SKY)
    viewer.wait_for("red")

    page.workers[0].evaluate(LOSE_DEVICE)
    viewer.slide_away()
    viewer.wait_for_text("#message", "The browser has lost the GPU")
    page.click("#retry")
    page.click("#home")
    page.select_option("#channel", "depth")
    viewer.wait_for("pale")

    assert all(request.startswith(f"GET {site}") for request in requests)
    assert not viewer.errors
