"""Clubs and one player on several devices, in real browsers."""

import re
from collections import Counter

from playwright.sync_api import expect

from tests.browser.table_kit import act, bet, button, host_table, open_table, post, sit, use_menu
from tests.browser.tournament_kit import OVERFLOWS, PLAY_BY_ITSELF, enter, host_tournament, start

PHONE = (360, 640)
KAKAOTALK = "Mozilla/5.0 (Linux; Android 14) Chrome/130.0 Mobile Safari/537.36 KAKAOTALK 10.8.5"


def link(page, name):
    return page.get_by_role("link", name=name, exact=True)


def private_link_on(page):
    field = page.locator("[data-private-link]:visible input")
    expect(field).to_have_value(re.compile("/link/#"))
    return field.input_value()


def follow(page, private_link):
    page.goto(private_link)
    button(page, "Yes, that is me").click()
    page.wait_for_url(lambda url: "/link/" not in url)
    return page


def standings(page):
    rows = [row.locator("th, td").all_inner_texts() for row in page.locator("#standings tbody tr").all()]
    return {name.strip(): tuple(map(int, figures)) for _, name, *figures in rows}


def test_three_weeks_of_a_club_with_a_new_phone_and_cleared_cookies(site, new_context, assert_accessible):
    def new_device(size=PHONE):
        context = new_context(size=size)
        context.add_init_script(f"if (location.host) {{ localStorage.playing = 'yes'; {PLAY_BY_ITSELF} }}")
        return context.new_page()

    pobi, jason, mina = new_device((1366, 768)), new_device(), new_device()
    weeks = []

    def play():
        start(pobi, 3)
        for page in (pobi, jason, mina):
            expect(page.locator("#places [data-place]")).to_have_count(3, timeout=120_000)
        weeks.append(pobi.locator("#places bdi").all_inner_texts())

    def gather_from_the_club_page():
        for page in (pobi, jason, mina):
            page.goto(club)
        button(pobi, "Start a tournament").click()
        for page, name in ((jason, "jason"), (mina, "mina")):
            link(page.locator("#now"), "Join").click()
            expect(page.locator("#name")).to_have_value(name)
            page.locator("#enter").click()

    first = host_tournament(pobi, site.url)
    for page, name in ((pobi, "pobi"), (jason, "jason"), (mina, "mina")):
        enter(open_table(page, first), name)
    play()
    link(pobi, "Make this a club").click()
    pobi.get_by_label("Club name").fill("Friday")
    assert_accessible(pobi)
    button(pobi, "Start the club").click()
    expect(pobi.locator("#standings tbody tr")).to_have_count(3)
    club = pobi.url

    jason.goto(f"{site.url}/me/")
    jason.locator("#devices summary").click()
    button(jason, "Play on another device").click()
    old_phone, jason = jason, follow(new_device(), private_link_on(jason))
    jason.locator("#devices summary").click()
    assert_accessible(jason)
    button(jason, "Sign the others out").click()
    expect(jason.locator("#done")).to_contain_text("signed out")
    old_phone.goto(club)
    expect(button(old_phone, "Join the club")).to_be_visible()
    gather_from_the_club_page()
    play()

    mina.evaluate("localStorage.clear()")
    mina.goto("about:blank")  # An answer to the open page would set the cookies again.
    mina.context.clear_cookies()
    link(pobi, "Back to the club").click()
    link(pobi, "Manage the club").click()
    pobi.locator("summary", has_text="mina").click()
    pobi.locator("details[open]").get_by_role("button", name="Give their place back").click()
    follow(mina, private_link_on(pobi))
    assert_accessible(pobi)
    gather_from_the_club_page()
    play()

    points = Counter()
    for places in weeks:
        points.update(dict(zip(places, (3, 2, 1), strict=True)))
    expected = {name: (points[name], 3, sum(places[0] == name for places in weeks)) for name in points}
    expect(old_phone.locator("#evenings .club__podium")).to_have_count(3)
    assert standings(old_phone) == expected, "a page that stayed open has kept up"
    mina.goto(club)
    assert standings(mina) == expected
    expect(mina.locator("#standings .is-own th")).to_have_text("mina")
    ahead = sum(places.index("mina") < places.index("pobi") for places in weeks)
    expect(mina.locator("#head-to-head tr", has_text="pobi").locator("td")).to_have_text(
        [str(ahead), str(3 - ahead)]
    )
    assert_accessible(mina)
    assert not mina.evaluate(OVERFLOWS)


def test_a_hand_is_finished_on_another_device_and_the_first_keeps_the_seat(
    site, page, new_page, assert_accessible
):
    host_table(page, site.url, "KC TD QC 9D")
    sit(page, "pobi")
    bet(page, 100)
    use_menu(page, "device")
    private_link = private_link_on(page)
    expect(page.locator("#device-dialog img")).not_to_have_js_property("naturalWidth", 0)
    page.keyboard.press("Escape")

    phone = new_page(size=PHONE)
    phone.goto(private_link)
    expect(phone.get_by_role("heading")).to_have_text("Play as pobi here?")
    assert "#" not in phone.url
    assert_accessible(phone)
    phone.reload()
    button(phone, "Yes, that is me").dblclick()
    phone.wait_for_url(page.url)
    act(phone, "stand")
    for each in (page, phone):
        expect(each.locator(".seat--mine .seat__stack")).to_contain_text("1,000,100")

    late = new_page(language="ko")
    late.goto(private_link)
    expect(late.get_by_role("heading")).to_have_text("쓸 수 없는 링크입니다")
    use_menu(page, "device")
    late.evaluate("(link) => location.assign(link)", private_link_on(page))
    expect(late.get_by_role("heading")).to_contain_text("pobi")
    assert private_link.partition("#")[2] not in site.log


def test_a_messenger_offers_the_real_browser_and_the_seat_goes_along(site, page, new_page, assert_accessible):
    host_table(page, site.url)
    expect(page.locator("#messenger")).to_have_count(0)
    inside = open_table(new_page(size=PHONE, user_agent=KAKAOTALK), page.url)
    sit(inside, "mina")
    assert_accessible(inside)
    button(inside, "Carry on in your browser").click()
    field = inside.locator("#messenger").get_by_label("Private link")
    expect(field).to_have_value(re.compile("/link/#"))
    outside = follow(new_page(size=PHONE), field.input_value())
    expect(outside.locator(".seat--mine .seat__name")).to_have_text("mina")
    expect(inside.locator("#messenger p")).to_contain_text("The link was used")
    expect(field).to_be_hidden()


def test_a_guest_of_a_club_is_not_offered_to_begin_its_next_evening_but_is_taken_along(site, page, new_page):
    club = post(page, site.url, "/api/clubs/", {"name": "Friday", "member_name": "pobi"})["code"]
    host_tournament(page, site.url, club=club)
    guest = enter(open_table(new_page(), page.url), "mina")
    button(page, "Cancel the tournament").click()
    page.locator("#confirm").click()
    expect(guest.locator("#status")).to_have_text("The host cancelled this tournament.")
    expect(page.locator("#rematch")).to_be_visible()
    expect(guest.locator("#rematch")).to_be_hidden()
    expect(link(page, "Back to the club")).to_have_attribute("href", f"/clubs/{club}/")

    host_table(page, site.url, "TS 9C 9H 8D", club=club)
    sit(open_table(guest, page.url), "mina")
    bet(guest, 100)
    act(guest, "stand")
    expect(guest.locator("#outcome")).to_contain_text("You won 100")
    use_menu(page, "close")
    page.locator("#confirm").click()
    expect(guest.locator("#farewell")).to_be_visible()
    expect(guest.locator("#play-again")).to_be_hidden()
    closed = guest.url
    button(page, "Play again").click()
    guest.wait_for_url(lambda url: url != closed)
