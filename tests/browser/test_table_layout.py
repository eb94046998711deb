"""A full table on every screen: nobody scrolls to play, and nothing is clipped or covered."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from harness.site import wait_for
from tests.browser.table_kit import (
    NEXT_FRAMES,
    Guests,
    SocketProxy,
    act,
    bet,
    button,
    host_table,
    open_table,
    seat,
    sit,
    use_menu,
)

GEOMETRY = (Path(__file__).parent / "table_geometry.js").read_text(encoding="utf-8")
# The last size is a small laptop's screen, less the browser's toolbars.
SIZES = [(360, 640), (390, 844), (844, 390), (1366, 768), (1366, 625)]
NAMES = {
    "en": ["Alexandria", "WWWWWWWWWW", "Maximilian", "Wolfgang M", "Montgomery", "Christophe", "Bartholome"],
    "ko": [f"{first}수한무거북이와두루" for first in "김이박최정강조"],
}
HIT_AND_STAND = {"en": ("Hit", "Stand"), "ko": ("히트", "스탠드")}
DEAL = "KD 2H JS 8H KS 5C AH  9C  QC 3D AD 8C QH 6D 6C  7H"
CHARLIE = "2C 2D 3S"
NAMES_ITS_RANK = """(caption) => [...caption.querySelectorAll(".hand__rank, .hand__brief-rank")].some(
    (name) => name.checkVisibility() && getComputedStyle(name).clipPath === "none")"""
FOUR_WAY_SPLIT = "8D AS  8S TS  3H 9D"


def assert_fits(page):
    for width, height in SIZES:
        page.set_viewport_size({"width": width, "height": height})
        page.evaluate(
            """async () => {
                for (const animation of document.getAnimations()) animation.finish();
                for (let frame = 0; frame < 2; frame++) await new Promise(requestAnimationFrame);
            }"""
        )
        faults = page.evaluate(GEOMETRY)
        assert not faults, f"at {width}x{height}: {'; '.join(faults)}"
        for caption in page.locator('.hand[data-rank$="charlie"] .hand__caption').all():
            assert caption.evaluate(NAMES_ITS_RANK), f"at {width}x{height} a Charlie has lost its name"


@pytest.mark.parametrize("language", ["en", "ko"])
def test_seven_seats_and_a_four_way_split_fit_every_screen(site, new_page, language):
    names = NAMES[language]
    splitter, friend, watcher = (new_page(language=language) for _ in range(3))
    cards = f"{DEAL} {CHARLIE} {FOUR_WAY_SPLIT} QD  9H  2S"
    code = host_table(splitter, site.url, cards, {"turn_seconds": 300}, name=names[0] * 4)
    assert_fits(splitter)
    open_table(friend, f"{site.url}/t/{code}/")
    for page, number in ((splitter, 3), (friend, 6)):
        page.locator("#name").fill(names[number])
        seat(page, number).get_by_role("button").click()
        expect(page.locator("#amount")).to_be_visible()
        assert_fits(page)

    with Guests(site.url, code) as guests:
        for number, amount in {0: 12_345, 1: 25_000, 2: 1_000_000, 4: 150, 5: 5}.items():
            guests.sit(names[number], number)
            guests.bet(number, amount)
        bet(friend, 999_999)
        assert_fits(friend)
        bet(splitter, 123_456)
        guests.act(0, "stand")
        guests.act(1, "hit", "hit", "hit", "stand")

        splitter.locator("#hint").click()
        expect(splitter.locator("#note")).not_to_be_empty()
        assert_fits(splitter)
        for action in ("split", "split", "split", "double"):
            act(splitter, action)
        open_table(watcher, f"{site.url}/t/{code}/")
        for page in (splitter, friend, watcher):
            expect(seat(page, 3).locator("[data-card]")).to_have_count(9)
            expect(seat(page, 3).locator(".hand").nth(1)).to_contain_class("hand--active")
            assert_fits(page)
        for name in HIT_AND_STAND[language]:
            expect(button(splitter, name)).to_be_enabled()

        for _ in range(3):
            act(splitter, "stand")
        guests.act(4, "stand")
        guests.act(5, "double")
        act(friend, "stand")
        for page in (splitter, friend, watcher):
            expect(page.locator(".hand__outcome")).to_have_count(10)
            assert_fits(page)


@pytest.mark.animated
def test_the_geometry_check_notices_a_covered_card(site, page):
    host_table(page, site.url, "TS 9C 9H 7D")
    page.locator("#name").fill("pobi")
    button(page, "Sit down").click()
    bet(page, 100)
    expect(button(page, "Stand")).to_be_enabled()
    page.locator("#dock").evaluate("(dock) => Object.assign(dock.style, {position: 'fixed', inset: 0})")
    assert any("the index of TS is under" in fault for fault in page.evaluate(GEOMETRY))


@pytest.mark.parametrize(
    ("size", "text"),
    [((360, 640), "200%"), ((844, 390), "200%"), ((1366, 768), "200%"), ((341, 192), "100%")],
)
def test_cards_stay_large_and_uncovered_with_doubled_text_or_at_four_times_zoom(site, new_page, size, text):
    page = new_page(size=size)
    code = host_table(page, site.url, "TS TH 9C 9S 9H 8D")
    page.evaluate("(text) => document.documentElement.style.fontSize = text", text)
    sit(page, "pobi")
    with Guests(site.url, code) as guests:
        guests.sit("jason", 1)
        guests.bet(1, 100)
        bet(page, 100)
        expect(button(page, "Stand")).to_be_enabled()
        for card in page.locator(".hand [data-card]").all():
            card.click(trial=True, position={"x": 8, "y": 12})  # This fails if anything covers the corner.
            assert card.bounding_box()["height"] >= 40
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
        act(page, "stand")


@pytest.mark.parametrize("size", [(375, 553), (320, 568)])
def test_on_a_short_phone_with_banners_friends_cards_give_way_to_your_own(site, new_page, size):
    phone = new_page(size=size)
    code = host_table(phone, site.url, DEAL)
    sit(phone, "pobi")
    with Guests(site.url, code) as guests:
        for number in range(1, 7):
            guests.sit(f"friend {number}", number)
        for number in range(1, 7):
            guests.bet(number, 100)
        bet(phone, 100)
        use_menu(phone, "last_rounds")
        expect(phone.locator("#news-banner p")).to_be_visible()
        expect(button(phone, "Stand")).to_be_enabled()
        assert seat(phone, 0).locator("[data-card]").first.bounding_box()["height"] >= 44
        expect(button(phone, "Stand")).to_be_in_viewport(ratio=1)
        expect(phone.locator(".seats .hand__caption:visible")).to_have_count(7)


def test_under_two_banners_on_the_shortest_phones_your_own_cards_can_be_read(site, new_page):
    phone = new_page(size=(375, 553))
    proxy = SocketProxy(phone)
    code = host_table(phone, site.url, "TH 9C 8D TS 7D 6C 5H 9S", {"side_bets": True}, preset="casino")
    phone.clock.install()
    sit(phone, "pobi")
    with Guests(site.url, code) as guests:
        guests.sit("jason", 5)
        guests.sit("mina", 6)
        bet(phone, 100)
        phone.locator("#amount").fill("700")
        guests.bet(5, 10)
        guests.bet(6, 10)
        expect(button(phone, "Stand")).to_be_enabled()
        phone.clock.pause_at(phone.evaluate("Date.now()") / 1000 + 1)  # so that both banners stay
        proxy.reconnect()
        expect(phone.locator("#connection-banner")).to_be_visible()
        expect(phone.locator("#news-banner")).to_contain_text("700 was not staked")
        for width, height in [(375, 553), (320, 568), (568, 320)]:
            phone.set_viewport_size({"width": width, "height": height})
            card = seat(phone, 0).locator("[data-card]").first
            wait_for(lambda card=card: card.bounding_box()["height"] >= 40, "a card that can be read", 10)


@pytest.mark.animated
def test_news_is_in_sight_beside_the_controls_when_the_page_scrolls(site, new_page):
    phone = new_page(size=(390, 750))
    host_table(phone, site.url, "TS 9C TH AD", {"turn_seconds": 5}, preset="casino")
    phone.evaluate("document.documentElement.style.fontSize = '200%'")
    sit(phone, "pobi")
    bet(phone, 100)
    news = phone.locator("#news-banner p")
    expect(news).to_have_text("Time ran out, so you played on without insurance.")
    expect(news).to_be_in_viewport(ratio=1)
    expect(phone.locator("#outcome p")).to_contain_text("Your 20 ties with the dealer’s.")
    expect(phone.locator("#outcome")).to_be_in_viewport(ratio=1)


def test_split_hands_can_be_read_on_a_short_phone_under_a_result_and_side_bets(site, new_page):
    phone = new_page(size=(375, 553))
    cards = "8S TH TH TH TH 9S  8H 9H 9H 9H 9H TC  TD 9D"
    code = host_table(phone, site.url, cards, {"side_bets": True, "turns": "together"}, preset="casino")
    sit(phone, "pobi")
    with Guests(site.url, code) as guests:
        for number, name in enumerate(("jason", "mina", "woni", "brie"), start=1):
            guests.sit(name, number)
            guests.bet(number, 10)
        bet(phone, 100)
        for number in range(1, 5):
            guests.act(number, "stand")
        for action in ("split", "stand", "stand"):
            act(phone, action)
        expect(phone.locator("#outcome")).to_contain_text("You lost 200")
        expect(button(phone, "Add 1K")).to_be_enabled()
        assert seat(phone, 0).locator("[data-card]").first.bounding_box()["height"] >= 32


def test_split_hands_can_be_read_on_a_phone_held_sideways(site, new_page):
    phone = new_page(size=(640, 300))
    code = host_table(phone, site.url, "8S 7S 9C 8H 9D TC TD 2D", {"turns": "together"}, preset="casino")
    sit(phone, "pobi")
    card = seat(phone, 0).locator("[data-card]").first

    def assert_readable():
        for width, height, text in [(740, 300, 100), (844, 390, 130), (640, 300, 100)]:
            phone.set_viewport_size({"width": width, "height": height})
            phone.evaluate(f"document.documentElement.style.fontSize = '{text}%'")
            phone.evaluate(NEXT_FRAMES)
            wait_for(lambda: card.bounding_box()["height"] >= 32, f"a readable card at {width}x{height}", 10)

    with Guests(site.url, code) as guests:
        guests.sit("jason", 1)
        guests.bet(1, 10)
        bet(phone, 100)
        guests.act(1, "stand")
        act(phone, "split")
        expect(phone.locator("#prompt")).to_contain_text("hand 1 of 2")
        assert_readable()
        for _ in range(2):
            act(phone, "stand")
        expect(phone.locator("#outcome")).to_contain_text("You lost 200")
        assert_readable()


def test_with_reduced_motion_a_new_size_can_be_measured_at_once(site, page):
    host_table(page, site.url)
    resize = "(part) => (part.offsetHeight, part.style.height = '123px', part.offsetHeight)"
    for part in (".bar", "#rack"):
        page.locator(part).evaluate(
            "(part) => part.style.cssText = 'height: 99px; min-height: 0; flex: none'"
        )
        assert page.locator(part).evaluate(resize) == 123
