"""Side bets and even money do what the player meant, and say what happened."""

from playwright.sync_api import expect

from tests.browser.table_kit import Guests, SocketProxy, act, bet, button, host_table, open_table, seat, sit

RULES = {"side_bets": True, "starting_stack": 1000, "bet_seconds": 0, "turn_seconds": 0}
CARDS = "TH TD 9C 7D 9H TS"


def sit_with_guests(page, site, cards=CARDS):
    code = host_table(page, site.url, cards, RULES, preset="casino")
    sit(page, "pobi")
    return Guests(site.url, code)


def stake(page, *, pair):
    page.locator("#amount").fill("100")
    if pair:
        button(page, "Pair 0").click()
    page.locator("#bet").click()
    expect(seat(page, 0).locator(".seat__wager")).to_contain_text("100")
    expect(page.locator("#prompt")).to_contain_text("jason")


def test_a_side_bet_that_was_only_tapped_is_said_to_have_missed_the_deal(site, page):
    with sit_with_guests(page, site) as guests:
        guests.sit("jason", 1)
        stake(page, pair=False)
        button(page, "Pair 0").click()
        expect(page.locator("#prompt")).to_have_text("Press Bet to change your side bets.")
        guests.bet(1, 100)
        expect(page.locator("#news-banner")).to_contain_text("so your side bets did not change.")


def test_a_side_bet_changed_while_offline_is_said_to_be_late_and_nobody_blames_the_operator(site, page):
    proxy = SocketProxy(page)
    with sit_with_guests(page, site) as guests:
        guests.sit("jason", 1)
        stake(page, pair=True)
        expect(page.locator("#log-lines")).to_contain_text("pobi bets 100 + 10.")
        proxy.blocked = {"up", "down"}
        button(page, "Pair 10").click()
        page.locator("#bet").click()
        guests.bet(1, 100)
        proxy.reconnect()
        expect(page.locator("#news-banner")).to_contain_text(
            "“Bet 100 + 25” came too late. Your bet of 100 + 10 was dealt."
        )
        act(page, "stand")
        expect(page.locator("#prompt")).to_contain_text("jason")
        proxy.blocked = {"up", "down"}
        guests.act(1, "stand")
        proxy.reconnect()
        expect(page.locator("#outcome strong")).to_have_text("You lost 110")
        assert "operator" not in page.locator("#news-banner").inner_text()


def test_side_bets_go_only_as_far_as_the_chips(site, page):
    host_table(page, site.url, CARDS, RULES, preset="casino")
    sit(page, "pobi")
    page.locator("#amount").fill("950")
    button(page, "Pair 0").click()
    expect(page.locator("#bet")).to_have_text("Bet 950 + 50")
    page.locator("#amount").fill("all in")
    expect(page.locator("#bet")).to_have_text("Bet 1,000")


def test_even_money_is_not_called_a_lost_insurance(site, page):
    with sit_with_guests(page, site, "AS TD 9C KH 7D AD") as guests:
        guests.sit("jason", 1)
        bet(page, 100)
        guests.bet(1, 100)
        button(page, "Even money").click()
        guests.act(1, "decline")
        expect(page.locator("#prompt")).to_have_text("jason is playing.")
        expect(page.locator("#outcome p")).to_have_text("You took even money for your blackjack.")
        expect(seat(page, 0)).to_contain_text("Even money")


def test_the_question_and_every_button_fit_beside_the_side_bets_on_the_smallest_phones(site, page):
    host_table(page, site.url, "8H TC 8D 6S", {"side_bets": True}, preset="casino")
    sit(page, "pobi")
    page.locator("#amount").fill("99,000")
    page.locator(".side-bet").first.click()
    bet(page, 99_000)
    expect(page.locator("#hint")).to_be_enabled()
    for width, height in [(320, 568), (740, 300)]:
        page.set_viewport_size({"width": width, "height": height})
        expect(page.locator("#hint")).to_be_in_viewport(ratio=1)
        side_bets, question, double = (
            page.locator(each).bounding_box() for each in ("#side-bets", "#prompt", '[data-action="double"]')
        )
        assert side_bets["y"] + side_bets["height"] <= question["y"]
        assert question["y"] + question["height"] <= double["y"]
        assert page.locator(".side-bet b", has_text="+").bounding_box()["height"] < 20, "on one line"


def test_insurance_that_happens_to_win_the_bet_is_not_called_even_money(site, page):
    host_table(page, site.url, "AH KS KD AC", RULES | {"blackjack_pays": "6:5"}, preset="casino")
    sit(page, "pobi")
    bet(page, 100)
    act(page, "insure")
    expect(page.locator("#outcome p")).to_have_text(
        "Your Blackjack ties with the dealer’s. Insurance won 100."
    )


def test_a_side_bet_stays_for_the_next_round_through_a_reload_in_the_hand_or_after_it(site, page):
    host_table(page, site.url, CARDS, RULES, preset="casino")
    sit(page, "pobi")
    page.locator("#amount").fill("100")
    button(page, "Pair 0").click()
    page.locator("#bet").click()
    expect(button(page, "Stand")).to_be_enabled()
    page.reload()
    act(page, "stand")
    expect(page.locator("#bet")).to_have_text("Bet 100 + 10")
    page.reload()
    expect(page.locator("#bet")).to_have_text("Bet 100 + 10")


def test_the_spots_follow_a_side_bet_that_is_changed_on_another_device(site, page):
    with sit_with_guests(page, site) as guests:
        guests.sit("jason", 1)
        stake(page, pair=True)
        laptop = open_table(page.context.new_page(), page.url)
        button(laptop, "Pair 10").click()
        laptop.locator("#bet").click()
        expect(button(page, "Pair 25")).to_be_visible()
        expect(page.locator("#prompt")).to_have_text("Waiting for jason to bet.")


def test_other_screens_show_that_a_push_which_lost_chips_was_insured(site, page, new_page):
    host_table(page, site.url, "TS 9D TH AH", {"insurance": True})
    tv = open_table(new_page(), f"{page.url}tv/")
    sit(page, "pobi")
    bet(page, 1000)
    act(page, "insure")
    act(page, "stand")
    expect(tv.locator(".seat__wager .figure-full")).to_have_text("−500")
    expect(tv.locator(".seat__tags .tag").first).to_have_text("Insured")
