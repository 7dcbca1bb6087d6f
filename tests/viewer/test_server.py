"""`cistern view`, as any client sees it."""

import http.client
import io
import json
import subprocess
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import pytest
from harness import PROGRAM, Server
from PIL import Image

FRAME = {"width": 64, "height": 48}


def ask(server: Server, path: str, body: str | None = None, **headers: str) -> tuple[int, bytes]:
    """A path that does not begin with a slash follows the token."""
    address = urlsplit(server.address)
    connection = http.client.HTTPConnection(address.netloc)
    whole = path if path.startswith("/") else address.path + path
    connection.request("GET" if body is None else "POST", whole, body, headers)
    response = connection.getresponse()
    return response.status, response.read()


def frame(server: Server, **request: Any) -> tuple[dict[str, Any], Image.Image]:
    status, reply = ask(server, "frame", json.dumps(FRAME | request))
    assert status == 200, reply
    text, picture = reply.split(b"\n", 1)
    return json.loads(text), Image.open(io.BytesIO(picture))


def test_it_listens_on_loopback_under_a_new_token(server: Server) -> None:
    other = Server()
    other.stop()
    ours, theirs = urlsplit(server.address), urlsplit(other.address)
    assert f"0100007F:{ours.port:04X} 00000000:0000 0A" in Path("/proc/net/tcp").read_text()
    assert len(ours.path) == 34 and ours.path != theirs.path


def test_nothing_is_served_without_the_token(server: Server) -> None:
    token = urlsplit(server.address).path
    for path in ["/", "/index.html", "/scene", token[:-2] + "/", "/" + "0" * 32 + "/scene"]:
        assert ask(server, path)[0] == 403
    assert ask(server, "/frame", json.dumps(FRAME))[0] == 403


def test_host_and_origin_are_checked(server: Server) -> None:
    for host in ["other.example", "localhost.other.example:8047", "127.0.0.1.other.example", ""]:
        assert ask(server, "scene", Host=host)[0] == 403
    for origin in ["http://other.example", "null", "http://127.0.0.1:1"]:
        assert ask(server, "frame", json.dumps(FRAME), Origin=origin)[0] == 403


def test_a_tunnel_may_change_the_port(server: Server) -> None:
    for host in ["localhost:9000", "[::1]:9000"]:
        assert ask(server, "frame", json.dumps(FRAME), Host=host, Origin=f"http://{host}")[0] == 200


def test_only_the_page_is_served(server: Server) -> None:
    assert b"<canvas" in ask(server, "")[1]
    for path in ["makefile", "../Makefile", "%2e%2e/Makefile", "cistern.wasm"]:
        assert ask(server, path)[0] == 404


def test_a_bad_request_is_explained_and_does_no_harm(server: Server) -> None:
    frame(server)
    bad: list[tuple[dict[str, Any], bytes]] = [
        ({"width": 0}, b"size"),
        ({"channel": "smell"}, b"smell"),
        ({"exposure": 1000}, b"exposure"),
        ({"settings": {"neighbours": -1}}, b"--neighbours"),
        ({"settings": {"method": 3}}, b"--method"),
        ({"settings": {"samples": 3}}, b"samples"),
        ({"settings": {"camera": "none"}}, b"--camera"),
        ({"settings": {"position": [1, 2, 3], "target": [1, 2, 3]}}, b"--target"),
    ]
    for request, cause in bad:
        status, reason = ask(server, "frame", json.dumps(FRAME | request))
        assert status == 400 and cause in reason, reason
    assert ask(server, "frame", "[" * 5000)[0] == 400
    assert frame(server)[1].size == (64, 48)


def test_the_image_refines_until_something_moves(server: Server) -> None:
    assert [frame(server)[0]["samples"] for _ in range(3)] == [1, 2, 3]
    assert frame(server, exposure=2)[0]["samples"] == 4
    assert frame(server, settings={"fov": 20})[0]["samples"] == 1
    assert frame(server, settings={"fov": 20, "at": 1})[0]["samples"] == 1


def test_the_split_gives_the_quicker_path_tracer_more_frames(server: Server) -> None:
    statuses = [frame(server, split=0.5, settings={"rounds": 8})[0] for _ in range(12)]
    assert statuses[-1]["reference_samples"] > 2 * statuses[-1]["samples"] == 24


@pytest.mark.parametrize("option", ["--port", "--camera", "--samples"])
def test_a_bad_option_is_named(server: Server, option: str) -> None:
    taken = str(urlsplit(server.address).port)
    result = subprocess.run([PROGRAM, "view", "--device", "cpu", option, taken], capture_output=True, timeout=60)
    assert result.returncode == 2 and option.encode() in result.stderr
