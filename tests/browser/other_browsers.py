"""Debian's Firefox and WebKitGTK, which Playwright cannot drive. Both take WebDriver's commands."""

import contextlib
import http.client
import json
import os
import shutil
import signal
import socket
import subprocess

from harness.processes import family, free_port, signal_all, wait_for, wait_until_gone
from harness.servers import MissingProgram

PATIENCE_SECONDS = 60
ELEMENT_KEY = "element-6066-11e4-a52e-4f735466cecf"
# Marionette's name for each of WebDriver's routes.
MARIONETTE_COMMANDS = {
    "url": "Navigate",
    "execute/sync": "ExecuteScript",
    "element": "FindElement",
    "element/{id}/click": "ElementClick",
    "element/{id}/value": "ElementSendKeys",
    "window/rect": "SetWindowRect",
}
# What Firefox 115 lacks and a later one can still switch off.
NEWER_FEATURES = ["layout.css.properties-and-values.enabled", "layout.css.content.alt-text.enabled"]


class Window:
    """`send(route, **fields)` gives the browser one command, and returns its value."""

    def __init__(self, send):
        self.send = send

    def evaluate(self, expression):
        return self.send("execute/sync", script=f"return {expression}", args=[])

    def wait_until(self, expression):
        return wait_for(lambda: self.evaluate(expression), expression, PATIENCE_SECONDS)

    def click(self, selector):
        self.send("element/{id}/click", id=self._ready(selector))

    def type(self, selector, text):
        self.send("element/{id}/value", id=self._ready(selector), text=text)

    def _ready(self, selector):
        usable = json.dumps(f'{selector}:not(:disabled, [aria-disabled="true"])')
        self.wait_until(f"document.querySelector({usable})?.offsetWidth")
        return self.send("element", using="css selector", value=selector)[ELEMENT_KEY]


def _require(names, package):
    if path := next(filter(None, map(shutil.which, names)), None):
        return path
    raise MissingProgram(f"{names[0]} is not installed (`apt install {package}`).")


@contextlib.contextmanager
def _running(command, home, env=None, **options):
    folders = {f"XDG_{kind}_HOME": str(home / kind.lower()) for kind in ("CACHE", "CONFIG", "DATA")}
    env = os.environ | folders | {"HOME": str(home), "no_proxy": "127.0.0.1"} | (env or {})
    with subprocess.Popen(command, env=env, **options) as process:
        try:
            yield process
        finally:
            processes = family(process.pid)
            signal_all(processes, signal.SIGTERM)
            wait_until_gone(processes)


def _connect(port):
    def attempt():
        with contextlib.suppress(ConnectionRefusedError):
            return socket.create_connection(("127.0.0.1", port), PATIENCE_SECONDS)

    return wait_for(attempt, "the browser's driver", PATIENCE_SECONDS)


@contextlib.contextmanager
def firefox(home):
    """Debian has no geckodriver, so this speaks Marionette, the protocol that geckodriver itself uses."""
    program = _require(["firefox-esr", "firefox"], "firefox-esr")
    port = free_port()
    preferences = {"marionette.port": port, "network.proxy.type": 0} | dict.fromkeys(NEWER_FEATURES, "false")
    (home / "user.js").write_text(
        "".join(f'user_pref("{name}", {value});\n' for name, value in preferences.items())
    )
    command = [program, "--headless", "--marionette", "--no-remote", "--profile", home]
    with _running(command, home), _connect(port) as connection, connection.makefile("rb") as stream:

        def receive():
            length = b"".join(iter(lambda: stream.read(1) or b":", b":"))
            return json.loads(stream.read(int(length)))

        def call(name, fields):
            message = json.dumps([0, 1, f"WebDriver:{name}", fields]).encode()
            connection.sendall(b"%d:%s" % (len(message), message))
            _, _, error, result = receive()
            assert not error, error
            return result and result.get("value")

        receive()  # Its greeting.
        call("NewSession", {})
        yield Window(lambda route, **fields: call(MARIONETTE_COMMANDS[route], fields))


@contextlib.contextmanager
def webkit(home):
    """WebKitGTK has no headless mode, so it gets a display of its own."""
    driver = _require(["WebKitWebDriver"], "webkit2gtk-driver")
    display_server = [
        _require(["Xvfb"], "xvfb"),
        "-displayfd",
        "1",
        "-nolisten",
        "tcp",
        "-screen",
        "0",
        "1400x1000x24",
    ]
    port = free_port()

    def post(path, fields):
        with contextlib.closing(
            http.client.HTTPConnection("127.0.0.1", port, timeout=PATIENCE_SECONDS)
        ) as connection:
            connection.request("POST", path, json.dumps(fields))
            response = connection.getresponse()
            value = json.load(response)["value"]
        assert response.status == 200, value
        return value

    with _running(display_server, home, stdout=subprocess.PIPE, text=True) as display:
        env = {
            "DISPLAY": f":{display.stdout.readline().strip()}",
            "GDK_BACKEND": "x11",
            # Without a graphics card, compositing is done in software and is very slow.
            "WEBKIT_DISABLE_COMPOSITING_MODE": "1",
        }
        with _running([driver, "--host=127.0.0.1", f"--port={port}"], home, env):
            _connect(port).close()
            session = post("/session", {"capabilities": {}})["sessionId"]
            yield Window(lambda route, **fields: post(f"/session/{session}/{route.format(**fields)}", fields))
