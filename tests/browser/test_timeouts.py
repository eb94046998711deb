"""Whoever misses a timer is told so, on a shared screen and after a lost connection too."""

from playwright.sync_api import expect

from tests.browser.table_kit import (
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


def test_a_name_that_sat_out_is_not_asked_to_bet_after_its_hand_times_out(site, page):
    host_table(page, site.url, "KS 5D 9C KH 6D 8D", {"turn_seconds": 8})
    sit(page, "pobi, mina")
    bet(page, 5000)
    bet(page, 200)
    expect(page.locator("#prompt")).to_contain_text("Your turn, pobi")
    use_menu(page, "sit_out")
    expect(page.locator("#prompt")).to_contain_text("Your turn, mina")
    expect(page.locator("#news-banner")).to_contain_text("pobi: Time ran out, so you stood.")
    act(page, "stand")
    expect(page.locator("#prompt")).to_contain_text("mina, place your bet.")


def test_names_that_all_time_out_are_each_told_and_each_asked_to_bet(site, page):
    host_table(page, site.url, "KS 5D 9C 6H 6D 8D 2S 3S 9S 2H 3H 8S", {"turn_seconds": 3})
    sit(page, "pobi, mina")
    bet(page, 5000)
    bet(page, 200)
    expect(page.locator("#news-banner")).to_contain_text("pobi: Time ran out, so you stood.")
    expect(page.locator("#prompt")).to_contain_text("(−5,000). pobi, place your bet.")
    bet(page, 100)
    expect(page.locator("#prompt")).to_have_text("Time ran out, so you stood (−200). mina, place your bet.")
    assert "pobi" not in page.locator("#news-banner").inner_text()
    expect(button(page, "Sit out")).to_be_visible()
    bet(page, 300)
    expect(seat(page, 1).locator(".seat__wager")).to_contain_text("300")
    expect(page.locator("#log-lines")).to_contain_text("mina ran out of time.")


def test_a_reload_does_not_start_the_deal_without_a_name_that_timed_out(site, page):
    proxy = SocketProxy(page)
    host_table(page, site.url, "KS 5D 9C 6H 6D 8D", {"turn_seconds": 3, "turns": "together"})
    sit(page, "pobi, mina")
    bet(page, 5000)
    bet(page, 200)
    expect(page.locator("#prompt")).to_contain_text("(−5,000). pobi, place your bet.")
    proxy.go_silent("up")
    bet(page, 100)
    page.reload()
    expect(page.locator("#prompt")).to_have_text("mina, place your bet.")


def test_a_name_that_times_out_with_its_last_chips_is_offered_a_top_up_after_the_others_bet(site, page):
    host_table(page, site.url, "KS TD 9C 6H QD 8D", {"turn_seconds": 3})
    sit(page, "pobi, mina")
    bet(page, "all in")
    bet(page, 200)
    expect(page.locator("#prompt")).to_contain_text("mina, place your bet.")
    bet(page, 200)
    expect(page.locator("#prompt")).to_have_text("pobi: Not enough chips for a bet. Top up to play on.")
    button(page, "Top up").click()
    expect(page.locator("#prompt")).to_contain_text("pobi, place your bet.")


def test_the_table_waits_only_once_for_a_name_with_no_chips(site, page):
    host_table(page, site.url, "KS TD 9C 6H QD 8D  AS 9C KH 8D  TS 9C 9H 8D", {"bet_seconds": 8})
    sit(page, "pobi, mina")
    bet(page, "all in")
    bet(page, 200)
    for name in ("pobi", "mina"):
        expect(page.locator("#prompt")).to_contain_text(f"Your turn, {name}")
        act(page, "stand")
    expect(page.locator("#prompt")).to_contain_text("Top up")
    seat(page, 1).locator(".seat__plate").click()
    bet(page, 200)
    expect(page.locator("#outcome")).to_contain_text("Blackjack!")
    bet(page, 200)
    expect(page.locator("#prompt")).to_contain_text("Your turn, mina")
    assert page.locator("#log").get_by_text("is back").count() == 0


def test_names_that_miss_the_betting_timer_share_a_line_and_hide_no_other_news(site, page):
    host_table(page, site.url, "KS 9C 6H 8D", {"bet_seconds": 4})
    sit(page, "pobi, jason, mina")
    bet(page, 100)
    expect(page.locator("#prompt")).to_have_text("jason, place your bet.")
    page.locator("#amount").fill("500")
    expect(page.locator("#news-banner p")).to_have_text(
        [
            "jason: The cards were dealt first, so 500 was not staked.",
            "jason and mina: Time ran out before you bet.",
        ]
    )
    act(page, "stand")
    expect(page.locator("#prompt")).to_contain_text("jason, place your bet.")
    expect(page.locator("#outcome")).to_contain_text("The dealer’s 17 beats your 16.")
    expect(page.locator("#outcome strong")).to_have_text("pobi: −100")


def test_a_name_that_misses_a_second_round_is_told_again_and_which_round_it_stood_in(site, page):
    cards = "KS KD KH 9C 6H 6D 6S 8D  AS 9S KC 8S"
    host_table(page, site.url, cards, {"bet_seconds": 6, "turn_seconds": 3})
    sit(page, "pobi, jason, mina")
    for _ in range(3):
        bet(page, 100)
    expect(page.locator("#prompt")).to_contain_text("pobi, place your bet.")
    bet(page, 100)
    expect(page.locator("#news-banner")).to_contain_text("jason and mina: Time ran out before you bet.")
    expect(page.locator("#prompt")).to_have_text(
        "Round 1: Time ran out, so you stood (−100). jason, place your bet."
    )


def test_a_timeout_while_the_line_is_down_is_told_if_the_dock_has_a_question(site, page):
    proxy = SocketProxy(page)
    code = host_table(page, site.url, "5S TH 9C 6S 9H AD", {"turn_seconds": 5}, preset="casino")
    with Guests(site.url, code) as guests:
        guests.sit("mina", 0)
        sit(page, "pobi")
        bet(page, 100)
        guests.bet(0, 100)
        guests.act(0, "decline")
        expect(page.locator("#prompt")).to_contain_text("Insurance costs")
        proxy.blocked = {"up", "down"}
        guests.act(0, "stand")  # This waits for the turn, which comes once pobi's timer has run out.
        proxy.reconnect()
        expect(page.locator("#news-banner p").first).to_have_text(
            "Time ran out, so you played on without insurance."
        )


def test_a_timeout_is_told_behind_a_pause_and_goes_with_the_seat(site, page, new_page):
    host_table(page, site.url, "5H TC 6H TD", {"turn_seconds": 3})
    friend = new_page()
    proxy = SocketProxy(friend)
    sit(open_table(friend, page.url), "mina")
    bet(friend, 100)
    expect(friend.locator("#prompt")).to_contain_text("11 against 10")
    proxy.blocked = {"up", "down"}
    expect(page.locator("#dealer-result")).to_contain_text("+100")
    use_menu(page, "pause")
    expect(page.locator("#prompt")).to_have_text("The host has paused the game.")
    proxy.reconnect()
    expect(friend.locator("#news-banner")).to_have_text("Time ran out, so you stood.")
    use_menu(friend, "leave")
    friend.locator("#confirm").click()
    sit(friend, "mina")
    assert "Time ran out" not in friend.locator("#news-banner").inner_text()


def test_someone_removed_after_a_timeout_is_told_so_and_not_asked_back(site, page, new_page):
    host_table(page, site.url, "TS 2C 9S TH 3D 8D", {"turn_seconds": 4})
    friend = open_table(new_page(), page.url)
    sit(friend, "mina")
    sit(page, "pobi")
    bet(friend, 100)
    bet(page, 100)
    # Pauses as soon as the turn passes to the host, so that the round stays open.
    page.evaluate("""() => new MutationObserver((_, observer) => {
      if (!dock.matches(".dock--asking")) return;
      observer.disconnect();
      document.querySelector('[data-command="pause"]').click();
    }).observe(dock, { attributeFilter: ["class"] })""")
    expect(friend.locator("#prompt")).to_have_text("The host has paused the game.")
    expect(friend.locator("#shortcut")).to_have_text("I’m back")
    page.locator("#people-tab").click()
    button(page, "Manage mina").click()
    button(page, "Remove").click()
    expect(friend.locator("#shortcut")).to_be_hidden()
    use_menu(page, "resume")
    expect(friend.locator("#prompt")).to_contain_text("mina was removed from the table.")


def test_choosing_an_amount_brings_back_a_seat_that_is_away(site, page):
    host_table(page, site.url)
    sit(page, "pobi")
    use_menu(page, "sit_out")
    expect(page.locator(".seat--mine .tag--away")).to_have_count(1)
    button(page, "Add 1K").click()
    expect(page.locator(".seat--mine .tag--away")).to_have_count(0)
    expect(page.locator("#prompt")).to_have_text("1,000 is not bet yet. Press Bet.")
