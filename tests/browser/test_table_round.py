"""Playing rounds in real browsers."""

import re

import pytest
from playwright.sync_api import expect

from harness.site import wait_for
from tests.browser.table_kit import (
    Guests,
    act,
    bet,
    button,
    expect_cards,
    host_table,
    open_tab,
    open_table,
    seat,
    sit,
    use_menu,
)

pytestmark = pytest.mark.animated

RECORD_SCENES = """() => {
    window.scenes = [];
    new MutationObserver(() => {
        const dealer = [...document.querySelectorAll("#dealer-hand [data-card]")];
        const scene = [
            dealer.map((card) => card.dataset.card || "??").join(" "),
            document.querySelector(".seat__stack .figure-full").textContent,
            document.querySelector(".hand__outcome")?.textContent ?? "",
        ].join(" | ");
        if (scene !== window.scenes.at(-1)) window.scenes.push(scene);
    }).observe(document.querySelector("#felt"), {subtree: true, childList: true});
}"""


def test_three_browsers_play_a_split_through_a_refresh_and_the_admin_has_the_round(site, new_page):
    pobi, jason, chulsoo = new_page(), new_page(size=(390, 844)), new_page(size=(360, 640), language="ko")
    code = host_table(pobi, site.url, "8S TH 9D  TC  8H 7C 9S  6D  3C KD  9H  2S", name="금요일 밤")
    sit(pobi, "pobi")
    for page, name in ((jason, "jason"), (chulsoo, "김철수")):
        sit(open_table(page, f"{site.url}/t/{code}/"), name)
    for page, amount in ((pobi, "10,000"), (jason, "20k"), (chulsoo, "3만")):
        bet(page, amount)

    button(pobi, "Split").click()
    expect_cards(seat(pobi, 0), "8S 3C 8H KD")
    pobi.reload()
    expect_cards(seat(pobi, 0), "8S 3C 8H KD")
    expect(pobi.locator("#prompt")).to_have_text("pobi, hand 1 of 2: 11 against 6.")
    button(pobi, "Double").click()
    button(pobi, "Stand").click()
    button(jason, "Stand").click()
    button(chulsoo, "스탠드").click()

    for page in (pobi, jason, chulsoo):
        expect_cards(page.locator("#dealer-hand"), "TC 6D 2S")
        expect(page.locator(".seat__stack .figure-full")).to_have_text(["1,020,000", "980,000", "1,000,000"])
        expect(page.locator(".playing-card--sideways")).to_have_attribute("data-card", "9H")
    expect(jason.locator(".hand__outcome")).to_have_text(["Win", "Push", "Loss", "Push"])
    expect(jason.locator("#dealer-result > span")).to_have_text(["1 won, 2 pushed, 1 lost", "1W 2P 1L", "0"])
    open_tab(chulsoo, "log")
    expect(chulsoo.locator("#log-lines")).to_contain_text("딜러는 16이하라 한장의 카드를 더 받았습니다.")
    expect(chulsoo.locator('#log-lines [data-kind="settled"]')).to_have_text(
        [re.compile(f"^{name}:") for name in ("딜러", "pobi", "jason", "김철수")]
    )
    jason.reload()
    expect(jason.locator('#log-lines [data-kind="settled"]')).to_have_count(4)
    open_tab(pobi, "standings")
    expect(pobi.locator("#standings-rows tr")).to_have_text(
        ["Dealer01–2–1–", "pobi +20,0001–1–01", "김철수 00–1–01", "jason −20,0000–0–11"]
    )

    wait_for(lambda: pobi.request.get(f"{site.url}/api/tables/{code}/rounds/").json()["rounds"], "the record")
    operator = new_page()
    name, password = site.create_admin()
    operator.goto(f"{site.url}/admin/tables/round/?q={code}")
    operator.locator("#id_username").fill(name)
    operator.locator("#id_password").fill(password)
    operator.locator("#id_password").press("Enter")
    expect(operator.locator("#result_list tbody tr")).to_have_count(1)
    operator.locator("#result_list tbody th a").click()
    for text in ("pobi", "jason", "김철수", "20,000"):
        expect(operator.locator("#content")).to_contain_text(text)


def test_the_hole_card_and_the_winnings_are_not_shown_before_the_animation_reaches_them(site, page):
    host_table(page, site.url, "AS 4C 6H 8D  3S  2H KC")
    sit(page, "pobi")
    page.evaluate(RECORD_SCENES)
    bet(page, 100)
    expect(seat(page, 0).locator(".hand__total")).to_have_text("7 / 17")
    act(page, "hit")
    act(page, "stand")
    expect(page.locator("#outcome strong")).to_have_text("You won 100")
    assert [scene for scene in page.evaluate("scenes") if not scene.startswith(" |")] == [
        "?? | 999,900 | ",
        "?? 8D | 999,900 | ",
        "4C 8D | 999,900 | ",
        "4C 8D 2H | 999,900 | ",
        "4C 8D 2H KC | 999,900 | ",
        "4C 8D 2H KC | 1,000,100 | Win",
    ]
    open_tab(page, "log")
    expect(page.locator('#log-lines [data-kind="card"]')).to_have_text(
        [re.compile(r"pobi: A♠., 6♥. \(7 / 17\)"), re.compile(r"pobi: A♠., 6♥., 3♠. \(10 / 20\)")]
    )


def test_a_double_click_or_a_tap_that_comes_too_soon_draws_one_card(site, page):
    host_table(page, site.url, "2S TC 3H 9D  2D 2C 2H")
    sit(page, "pobi")
    bet(page, 100)
    expect(button(page, "Hit")).to_be_enabled()
    button(page, "Hit").evaluate(
        """(hit) => new MutationObserver((_, observer) => {
            const drawn = document.querySelectorAll(".seat [data-card]").length === 3;
            if (!drawn || !hit.classList.contains("is-offered")) return;
            observer.disconnect();
            hit.click();
            hit.dataset.tappedEarly = "yes";
        }).observe(hit, {attributes: true})"""
    )
    button(page, "Hit").dblclick()
    expect(button(page, "Hit")).to_have_attribute("data-tapped-early", "yes")
    act(page, "stand")
    expect(seat(page, 0).locator(".hand__outcome")).to_have_text("Loss")
    expect_cards(seat(page, 0), "2S 3H 2D")


def test_two_names_share_a_screen_and_the_controls_follow_the_turn(site, new_page):
    page = new_page(size=(390, 844))
    host_table(page, site.url, "TS JS  7D  9H AD  AC", preset="casino")
    page.locator("#name").fill("pobi, x")
    button(page, "Sit down").click()
    expect(page.locator("#note")).to_have_text("x: A name needs 2 to 10 characters.")
    expect(page.locator("#name")).to_have_value("x")
    page.locator("#name").fill("jason")
    button(page, "Sit down").click()

    expect(page.locator("#prompt")).to_have_text("pobi, place your bet.")
    button(page, "Next seat").click()
    expect(page.locator(".seat--focus .seat__name")).to_have_text("jason")
    bet(page, 200)
    expect(page.locator("#prompt")).to_have_text("pobi, place your bet.")
    bet(page, 100)
    expect(page.locator("#prompt")).to_contain_text("pobi, the dealer shows an ace")
    button(page, "Insure 50").click()
    expect(page.locator("#prompt")).to_contain_text("jason, take even money?")
    page.locator("[data-action=decline]").click()
    expect(page.locator("#prompt")).to_have_text("Your turn, pobi: 19 against an ace.")
    expect(seat(page, 1).locator(".hand--celebrated")).to_contain_text("Blackjack")
    act(page, "stand")
    expect(page.locator(".seat__wager .figure-full")).to_have_text(["+50", "+300"])


def test_a_choice_made_ahead_is_played_once_when_the_turn_comes(site, page):
    code = host_table(page, site.url, "TS 2H  9C  TD 3H  8D  4S")
    with Guests(site.url, code) as guests:
        guests.sit("jason", 0)
        sit(page, "pobi")
        guests.bet(0, 100)
        bet(page, 100)
        for is_chosen in ("true", "false", "true"):
            button(page, "Stand on my turn").click(trial=True)
            button(page, "Stand on my turn").evaluate("(early) => { early.click(); early.click(); }")
            expect(button(page, "Stand on my turn")).to_have_attribute("aria-pressed", is_chosen)
            page.wait_for_timeout(600)  # The next double tap is another one.
        button(page, "Hit on my turn").click()
        expect(button(page, "Stand on my turn")).to_have_attribute("aria-pressed", "false")
        expect(page).not_to_have_title(re.compile("Your turn"))
        guests.act(0, "stand")
        expect(page.locator("#prompt")).to_have_text("Your turn, pobi: 9 against 8.")
        expect(button(page, "Hit")).to_be_enabled()
        expect_cards(seat(page, 1), "2H 3H 4S")


def test_the_hint_names_the_best_move_and_autoplay_makes_it_on_a_timeout(site, page):
    host_table(page, site.url, "TS 9C 2H TD  9S   TS 9C 2H TD  9S", preset="simple")
    sit(page, "pobi")
    bet(page, 1000)
    button(page, "Hint").click()
    expect(page.locator("#note")).to_have_text(re.compile(r"^Hit\. .* \d+% of the time"))
    expect(button(page, "Hit")).to_contain_class("action--best")
    expect(button(page, "Double")).to_be_hidden()
    act(page, "hit")

    expect(page.locator("#amount")).to_be_visible()
    use_menu(page, "rules")
    page.locator("#rules-form [data-options] > summary").click()
    page.get_by_label("Seconds per decision").fill("3")
    page.get_by_label("Allow hints").uncheck()
    button(page, "Apply rules").click()
    button(page, "Menu").click()
    page.get_by_text("More for your seat").click()
    page.get_by_label("Play for me if time runs out").check()
    page.keyboard.press("Escape")
    page.locator("#bet").click()
    expect(page.locator("#hint")).to_have_attribute("hidden", "")
    expect(page.locator("#log-lines")).to_contain_text("pobi: Hit (autoplay)")
    expect(seat(page, 0).locator(".seat__stack .figure-full")).to_have_text("1,002,000")


def test_the_browser_verifies_a_real_shoe_with_its_own_entropy(site, page):
    code = host_table(page, site.url)
    sit(page, "pobi")
    bet(page, 100)
    expect(page.locator('[data-action="stand"].is-offered, .hand__outcome')).to_have_count(1)
    if page.locator("#amount").is_hidden():
        act(page, "stand")
    expect(page.locator("#shuffle-mark")).to_have_text("Shuffle verified")
    rounds = f"{site.url}/api/tables/{code}/rounds/"
    wait_for(lambda: page.request.get(rounds).json()["rounds"], "the record")
    [entropy] = page.request.get(rounds).json()["rounds"][0]["shoe"]["entropy"]
    assert re.fullmatch("[0-9a-f]{32}", entropy)
