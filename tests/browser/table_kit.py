"""Steps that the table's browser tests share, and guests who fill seats over a socket."""

import asyncio
import json
import re
import threading

from playwright.sync_api import expect

from harness.client import Player

# Chromium resolves this to loopback itself, yet treats it like any plain-http address on a LAN.
INSECURE_HOST = "blackjack.test"
NO_TIMERS = {"bet_seconds": 0, "turn_seconds": 0}
NEXT_FRAMES = "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"
BOXES = """(selector) => [...document.querySelectorAll(selector)]
    .filter((button) => button.checkVisibility()).map((button) => button.getBoundingClientRect().toJSON())"""
SET_HIDDEN = """(hidden) => {
    Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
    document.dispatchEvent(new Event("visibilitychange"));
}"""
KEEP_TAPPING = """([x, y]) => {
  window.taps = [];
  setInterval(() => {
    taps.push(document.elementFromPoint(x, y));
    taps.at(-1).dispatchEvent(new MouseEvent("click", { bubbles: true, detail: 1, clientX: x, clientY: y }));
  }, 100);
}"""


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def seat(page, number):
    return page.locator(f'.seat[data-seat="{number}"]')


def expect_cards(holder, cards):
    """`holder` shows just these cards, in order; ?? is a face-down one."""
    shown = holder.locator("[data-card]")
    expect(shown).to_have_count(len(cards.split()))
    for index, card in enumerate(cards.split()):
        expect(shown.nth(index)).to_have_attribute("data-card", card.strip("?"))


def open_table(page, url):
    page.goto(url)
    expect(page.locator("body")).to_have_attribute("data-connection", "open")
    return page


def post(page, origin, path, body):
    """Posts with this browser's cookies. The lobby gives the token, but drawing it would take much longer."""
    [token, *_] = re.findall('name="csrfmiddlewaretoken" value="(.+?)"', page.request.get(origin).text())
    return page.request.post(f"{origin}{path}", headers={"X-CSRFToken": token}, data=body).json()


def host_table(page, origin, cards="", rules=None, **body):
    """Makes a table that this browser hosts, opens it, and returns its code."""
    body = {"cards": cards.split(), "rules": NO_TIMERS | (rules or {}), **body}
    created = post(page, origin, "/api/tables/", body)
    open_table(page, f"{origin}/t/{created['code']}/")
    return created["code"]


def host_table_on_plain_http(page, port, cards=""):
    """Like `host_table`. Only the browser itself can find this host, so the page has to post."""
    origin = f"http://{INSECURE_HOST}:{port}"
    page.goto(origin)
    created = page.evaluate(
        """async (body) => {
            const headers = {"X-CSRFToken": document.querySelector("[name=csrfmiddlewaretoken]").value};
            return (await fetch("/api/tables/", {method: "POST", headers, body})).json();
        }""",
        json.dumps({"cards": cards.split(), "rules": NO_TIMERS}),
    )
    open_table(page, f"{origin}/t/{created['code']}/")
    return created["code"]


def sit(page, names):
    page.locator("#name").fill(names)
    page.locator("#name").press("Enter")
    expect(page.locator(".seat--mine")).to_have_count(len(re.split("[,،]", names)))
    expect(page.locator("#sit-form")).to_be_hidden()


def bet(page, amount):
    page.locator("#amount").fill(str(amount))
    page.locator("#bet").click()
    expect(page.locator("#amount")).to_have_value("")


def act(page, action):
    page.locator(f'[data-action="{action}"]').click()


def set_text_size(page, pixels):
    """As the browser's own setting does. It is 16 unless changed."""
    page.context.new_cdp_session(page).send("Page.setFontSizes", {"fontSizes": {"standard": pixels}})


def centre_of(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def overlap(one, other):
    return all(
        one[start] < other[end] and other[start] < one[end]
        for start, end in (("left", "right"), ("top", "bottom"))
    )


def repeat_until(step, is_done):
    """For a page whose clock stands still unless the step moves it."""
    for _ in range(1000):
        if is_done():
            return
        step()
    raise AssertionError("It never happened.")


def use_menu(page, command):
    page.locator('[data-command="menu"]').click()
    chosen = f'[data-command="{command}"]'
    for folded in page.locator(f"#menu-dialog details:not([open]):has({chosen}) summary:visible").all():
        folded.click()
    page.locator(f"#menu-dialog {chosen}:visible").click()


def open_tab(page, name):
    if page.locator("#panel").is_hidden():
        page.locator("#panel-toggle").click()
    page.locator(f"#{name}-tab").click()


class Guests:
    """One player without a browser. Playwright holds this thread's event loop, so the socket gets its own."""

    def __init__(self, url, code):
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()
        self.socket = self._run(Player(url).join(code))

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self._run(self.socket.close())
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    def do(self, kind, **fields):
        return self._run(self.socket.do(kind, **fields))

    def sit(self, name, number):
        self.do("sit", name=name, seat=number)

    def bet(self, number, amount):
        self._run(self.socket.bet(number, amount))

    def act(self, number, *actions):
        for action in actions:
            self._run(self.socket.act(number, action))

    def _run(self, coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, self._loop).result()


class SocketProxy:
    """Sits between a page and the real server, so that a test can drop or alter socket messages."""

    def __init__(self, page):
        self.sockets = []
        self.loses = set()
        self.blocked = set()  # Directions in which messages are dropped on every socket, even a new one.
        self.alter = lambda text: text
        page.route_web_socket(re.compile("/ws/(tables|tournaments)/"), self._connect)

    def _connect(self, browser):
        self.sockets.append(browser)
        server = browser.connect_to_server()

        def passes(direction):
            lost = (self.sockets.index(browser), direction) in self.loses
            return not lost and direction not in self.blocked

        browser.on_message(lambda text: passes("up") and server.send(text))
        server.on_message(lambda text: passes("down") and browser.send(self.alter(text)))

    def go_silent(self, *directions):
        self.loses |= {(len(self.sockets) - 1, direction) for direction in directions}

    def reconnect(self):
        self.blocked.clear()
        self.sockets[-1].close()


def seat_mina_behind_a_proxy(friend, url):
    proxy = SocketProxy(friend)
    sit(open_table(friend, url), "mina")
    return friend, proxy
