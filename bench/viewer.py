"""Measures how fast `cistern view` delivers frames over loopback, asking as its page does while a clip plays."""

import argparse
import http.client
import json
import statistics
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlsplit

LANES = 2
WARMUP_FRAMES = 4


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--size", default="1920x1080")
    parser.add_argument("--frames", type=int, default=300)
    parser.add_argument("command", nargs=argparse.REMAINDER, help="such as: build/cistern view scene.gltf --method di")
    arguments = parser.parse_args()
    width, height = map(int, arguments.size.split("x"))
    with subprocess.Popen([*arguments.command, "--port", "0"], stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            address = urlsplit(server.stdout.readline().strip())
            connections = [http.client.HTTPConnection(address.netloc) for _ in range(LANES)]
            connections[0].request("GET", address.path + "scene")
            scene = json.load(connections[0].getresponse())

            def fetch(number: int) -> tuple[float, int]:
                """The device's milliseconds, and the reply's bytes."""
                settings = scene["values"] | {"at": number / 60 % (scene["seconds"] or 1)}
                connection = connections.pop()
                request = {"width": width, "height": height, "settings": settings}
                connection.request("POST", address.path + "frame", json.dumps(request))
                response = connection.getresponse()
                reply = response.read()
                connections.append(connection)
                assert response.status == 200, reply
                return json.loads(reply.split(b"\n", 1)[0])["frame_ms"], len(reply)

            for number in range(WARMUP_FRAMES):
                fetch(number)
            start = time.perf_counter()
            with ThreadPoolExecutor(LANES) as lanes:
                times, sizes = zip(
                    *lanes.map(fetch, range(WARMUP_FRAMES, WARMUP_FRAMES + arguments.frames)), strict=True
                )
            rate = arguments.frames / (time.perf_counter() - start)
        finally:
            server.kill()
    print(f"{rate:.1f} frames a second")
    print(f"each takes {statistics.median(times):.1f} ms on the device, and {statistics.mean(sizes) / 1e3:.0f} kB")


if __name__ == "__main__":
    main()
