"""The program as a server, and the page as a user sees it."""

import os
import subprocess
from pathlib import Path

from playwright.sync_api import Page

BUILD = Path(os.environ.get("CISTERN_BUILD", Path(__file__).parents[2] / "build"))
PROGRAM = BUILD / "cistern"
# Places in the picture, as shares of its width and height.
MIDDLE, FLOOR, SKY = (0.5, 0.5), (0.5, 0.82), (0.5, 0.05)

HUE_AT = """([x, y]) => {
  const canvas = document.getElementById("picture");
  const copy = new OffscreenCanvas(1, 1).getContext("2d");
  copy.drawImage(canvas, Math.floor(x * canvas.width), Math.floor(y * canvas.height), 1, 1, 0, 0, 1, 1);
  const [red, green, blue] = copy.getImageData(0, 0, 1, 1).data;
  const [least, middle, most] = [red, green, blue].sort((a, b) => a - b);
  return most < 12 ? "black" : middle > 0.8 * most ? "pale" : most === red ? "red" : most === green ? "green" : "blue";
}"""


class Server:
    def __init__(self, *arguments: str | Path) -> None:
        command = [PROGRAM, "view", "--device", "cpu", "--port", "0", *arguments]
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
        assert self.process.stdout
        self.address = self.process.stdout.readline().strip()

    def stop(self) -> None:
        self.process.kill()
        self.process.communicate()


class Viewer:
    """Each wait fails if the picture does not come to be so."""

    def __init__(self, page: Page) -> None:
        self.page = page
        self.errors: list[str] = []
        page.on("pageerror", lambda error: self.errors.append(error.message))
        page.on("console", lambda line: self.errors.append(line.text) if line.type == "error" else None)

    def open(self, address: str) -> None:
        self.page.goto(address)
        self.page.select_option("#resolution", "90")

    def hue_at(self, place: tuple[float, float]) -> str:
        return str(self.page.evaluate(HUE_AT, list(place)))

    def wait_for(self, hue: str, place: tuple[float, float] = MIDDLE) -> None:
        self.page.wait_for_function(f"(place) => ({HUE_AT})(place) === '{hue}'", arg=list(place), polling=50)

    def wait_for_text(self, selector: str, text: str) -> None:
        self.page.locator(selector).get_by_text(text).first.wait_for()

    def choose_method(self, method: str) -> None:
        self.page.click(f"#setting-method button[value={method}]")

    def slide_away(self) -> None:
        self.page.mouse.move(100, 300)
        self.page.mouse.down(button="right")
        self.page.mouse.move(400, 300, steps=3)
        self.page.mouse.up(button="right")

    def photograph(self, name: str) -> None:
        self.page.screenshot(path=BUILD / "screenshots" / f"{name}.png")
