"""Measures the time from opening the static page to its first frame, in Chromium on this machine's GPU."""

import argparse
import functools
import http.server
import json
import queue
import subprocess
import tempfile
import threading
from pathlib import Path

FLAGS = ["--headless", "--no-sandbox", "--enable-unsafe-webgpu", "--enable-features=Vulkan", "--use-angle=vulkan"]
FLAGS += ["--disable-vulkan-surface", "--no-first-run", "--disable-background-networking"]
# A browser that has only just started may have no adapter yet.
LOBBY = """<script type="module">
  while (!(await navigator.gpu.requestAdapter())) await new Promise((resolve) => setTimeout(resolve, 200));
  location = "/";
</script>"""
WATCHER = """<script type="module">
  const $ = (id) => document.getElementById(id);
  const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
  const until = async (id, start) => {
    while (!$(id).textContent.includes(start) && $("message").hidden) await pause(20);
  };
  await until("progress", "frame");
  const seconds = performance.now() / 1000;
  $("resolution").value = "1080";
  $("resolution").dispatchEvent(new Event("change"));
  await until("progress", "×1080");
  await pause(3000);
  const texts = ["device", "progress", "pace", "message-text"].map((id) => $(id).textContent);
  fetch("/", { method: "POST", body: JSON.stringify([seconds, texts]) });
</script>"""

reports: queue.Queue[tuple[float, list[str]]] = queue.Queue()


class Handler(http.server.SimpleHTTPRequestHandler):
    def do_GET(self) -> None:
        if self.path not in ["/", "/lobby"]:
            return super().do_GET()
        self.send_response(200)
        self.send_header("Content-Type", "text/html")
        self.end_headers()
        page = Path(self.directory, "index.html").read_text() + WATCHER if self.path == "/" else LOBBY
        self.wfile.write(page.encode())

    def do_POST(self) -> None:
        reports.put(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))

    def log_message(self, *_: object) -> None:
        pass


def visit(chromium: str, profile: str, address: str) -> str:
    with subprocess.Popen([chromium, *FLAGS, f"--user-data-dir={profile}", address]) as browser:
        try:
            seconds, texts = reports.get(timeout=300)
        finally:
            browser.terminate()
    return f"first frame after {seconds:.1f} s; then " + ", ".join(filter(None, texts))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("site", help="the folder that `make web` leaves")
    parser.add_argument("--chromium", default="chromium")
    arguments = parser.parse_args()
    handler = functools.partial(Handler, directory=arguments.site)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server, tempfile.TemporaryDirectory() as profile:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        for name in ["first visit", "second visit"]:
            print(
                f"{name}: {visit(arguments.chromium, profile, f'http://127.0.0.1:{server.server_port}/lobby')}",
                flush=True,
            )


if __name__ == "__main__":
    main()
