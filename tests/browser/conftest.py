"""Real Chromium for the browser tests. A script error or a policy violation on any page fails the test."""

import os
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from harness.servers import MissingProgram
from tests.browser.table_kit import INSECURE_HOST

TRANSITIONS_END = """Promise.allSettled(
    document.getAnimations().filter((each) => each instanceof CSSTransition).map((each) => each.finished),
).then(() => {})"""
AXE_SOURCE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"
# The headless shell starts pages much faster than the whole browser does.
CHROMIUM_NAMES = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
CHROMIUM_FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
    "--no-proxy-server",
    f"--host-resolver-rules=MAP {INSECURE_HOST} 127.0.0.1",
]
# These save processor time, which decides how long the tests take. With no memory for pixels, Chromium still
# lays out, animates and hit-tests each page, but a screenshot would be mostly blank.
SAVING_FLAGS = [
    "--force-gpu-mem-available-mb=1",
    "--in-process-gpu",
    "--enable-features=NetworkServiceInProcess2",
]
PATIENCE_MS = 20_000
# Chromium logs every refused request and dropped socket, which tests cause on purpose.
NETWORK_NOISE = ("Failed to load resource", "WebSocket connection to", "Cross-Origin-Opener-Policy header")
ASSETS = ("script", "stylesheet", "image", "font")

expect.set_options(timeout=PATIENCE_MS)


# Playwright holds this thread's event loop while it runs, so it must end before any async test starts.
@pytest.fixture(scope="package")
def browser():
    path = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, CHROMIUM_NAMES)), None)
    if not path:
        raise MissingProgram(
            "Chromium is not installed (`apt install chromium`, or set CHROMIUM to its path)."
        )
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=path, args=CHROMIUM_FLAGS + SAVING_FLAGS)
        yield chromium
        chromium.close()


@pytest.fixture
def problems():
    """Script errors, policy violations and failed loads. The test fails if any is left in the list."""
    found = []
    yield found
    assert found == []


@pytest.fixture
def new_context(browser, problems, request):
    """Makes browsers with separate cookies, so separate players: `new_context(size=(390, 844))`.

    Drawing without a graphics card is slow, so cards and chips move only in tests that are marked `animated`.
    """
    contexts = []
    motion = "no-preference" if request.node.get_closest_marker("animated") else "reduce"

    def note_console(message):
        if message.type == "error" and not any(noise in message.text for noise in NETWORK_NOISE):
            problems.append(message.text)

    def note_response(response):
        if response.status >= 500 or (response.status >= 400 and response.request.resource_type in ASSETS):
            problems.append(f"{response.status} from {response.url}")

    def make(size=(1366, 768), language="en", **options):
        options.setdefault("reduced_motion", motion)
        context = browser.new_context(
            viewport={"width": size[0], "height": size[1]}, locale=language, **options
        )
        context.set_default_timeout(PATIENCE_MS)
        context.on("console", note_console)
        context.on("response", note_response)
        context.on("weberror", lambda failure: problems.append(failure.error.stack or failure.error.message))
        contexts.append(context)
        return context

    yield make
    for context in contexts:
        context.close()


@pytest.fixture
def new_page(new_context):
    """Like `new_context`, but gives that browser's first tab."""
    return lambda *arguments, **options: new_context(*arguments, **options).new_page()


@pytest.fixture
def page(new_page):
    return new_page()


@pytest.fixture
def assert_accessible():
    """`assert_accessible(page)` fails on any violation that axe finds."""
    if not AXE_SOURCE.exists():
        raise MissingProgram("axe-core is not installed (install Node.js, then run `npm ci`).")

    def check(page):
        if not page.evaluate("'axe' in window"):
            page.evaluate(AXE_SOURCE.read_text(encoding="utf-8"))
        # A button that is switched on again while axe runs would be judged by its faded colours.
        expect(page.locator('#dock .is-offered[aria-disabled="true"]:visible')).to_have_count(0)
        page.evaluate(TRANSITIONS_END)
        violations = page.evaluate("axe.run({resultTypes: ['violations']}).then((found) => found.violations)")
        found = [
            f"{violation['id']} at {node['target']}: {node['failureSummary']}"
            for violation in violations
            for node in violation["nodes"]
        ]
        assert not found, "\n".join(found)

    return check
