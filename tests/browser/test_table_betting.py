"""Bets by chips and by typing, sitting out and topping up."""

from playwright.sync_api import expect

from tests.browser.table_kit import Guests, act, bet, button, host_table, open_table, seat, sit, use_menu


def test_from_an_invitation_to_a_bet_is_a_name_and_two_taps(site, page, new_page):
    code = host_table(page, site.url)
    sit(page, "pobi")
    phone = open_table(new_page(size=(360, 640), has_touch=True, is_mobile=True), f"{site.url}/t/{code}/")
    phone.get_by_label("Your name").fill("jason")
    button(phone, "Sit down").tap()
    button(phone, "Bet 10,000").tap()
    expect(seat(page, 1).locator(".seat__wager .figure-full")).to_have_text("10,000")
    expect(page).to_have_title("● Your bet · pobi’s table")


def test_a_bet_is_doubled_cleared_or_repeated_and_a_bad_amount_is_kept_for_correcting(site, page):
    code = host_table(page, site.url, "TS TC 9H 9D", {"max_bet": 5000})
    wager = seat(page, 0).locator(".seat__wager")
    sit(page, "pobi")
    with Guests(site.url, code) as guests:
        guests.sit("jason", 1)
        for typed, complaint in (("1.000", "thousands or decimals"), ("6k", "from 1 to 5,000")):
            page.locator("#amount").fill(typed)
            page.locator("#bet").click()
            expect(page.locator("#note")).to_contain_text(complaint)
            expect(page.locator("#amount")).to_have_value(typed)
        button(page, "Clear").click()
        button(page, "Add 5K").click()
        expect(page.locator("#prompt")).to_have_text("5,000 is not bet yet. Press Bet.")
        expect(button(page, "Add 100")).to_be_disabled()
        expect(button(page, "×2")).to_be_disabled()
        page.locator("#amount").fill("올인")
        expect(button(page, "Bet 5,000")).to_be_enabled()

        bet(page, 150)
        button(page, "×2").click()
        button(page, "Bet 300").click()
        expect(wager.locator(".figure-full")).to_have_text("300")
        button(page, "Clear").click()
        expect(wager).to_be_empty()
        bet(page, 250)
        button(page, "Deal now").click()
        act(page, "stand")
        button(page, "Bet 250").click()
        expect(wager.locator(".figure-full")).to_have_text("250")


def test_a_player_goes_broke_tops_up_sits_out_comes_back_and_leaves(site, page):
    host_table(page, site.url, "TS TC 7H 9D", {"starting_stack": 100})
    sit(page, "pobi")
    bet(page, 100)
    act(page, "stand")
    expect(page.locator("#prompt")).to_have_text("Not enough chips for a bet. Top up to play on.")
    expect(page.locator("#bet-form .is-offered")).to_have_count(0)
    page.locator("#amount").fill("50")
    page.locator("#bet").click()
    expect(page.locator("#note")).to_have_text("Not enough chips for a bet. Top up to play on.")
    button(page, "Top up").click()
    expect(seat(page, 0).locator(".seat__stack .figure-full")).to_have_text("100")
    expect(page.locator("#note")).to_be_empty()

    use_menu(page, "sit_out")
    expect(seat(page, 0).locator(".tag--away")).to_be_visible()
    page.locator("#shortcut").click()
    expect(seat(page, 0).locator(".tag--away")).to_have_count(0)

    use_menu(page, "leave")
    page.locator("#confirm").click()
    expect(page.get_by_label("Your name")).to_have_value("pobi")
    expect(page.locator("#standings-rows tr").last).to_have_text("pobi Left−1000–0–12")
    sit(page, "pobi")
    expect(page.locator("#outcome")).to_have_text("")
    expect(seat(page, 0).locator(".hand, .seat__wager *")).to_have_count(0)


def test_someone_who_is_all_in_is_told_why_they_cannot_insure_double_or_bet_yet(site, page):
    code = host_table(page, site.url, "5S TC 9H 6D TD AS", {"turns": "together"}, preset="casino")
    sit(page, "pobi")
    with Guests(site.url, code) as guests:
        guests.sit("jason", 1)
        guests.bet(1, 100)
        bet(page, "all in")
        expect(page.locator("#prompt")).to_have_text(
            "The dealer offers insurance, but you have too few chips for it."
        )
        guests.act(1, "decline")
        expect(button(page, "Hit")).to_be_enabled()
        expect(page.locator("#outcome p")).to_contain_text("you had too few chips for insurance")
        button(page, "Double").click(force=True)
        note = page.locator("#note")
        expect(note).to_have_text("“Double” takes another 1,000,000, and you have too few chips.")
        page.keyboard.type("500")
        expect(page.locator("#news-banner")).to_have_text(
            "Bets were not open yet, so that amount was not taken."
        )
