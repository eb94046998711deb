"""On a screen with several names, input stays with the name that it was for."""

import re

from playwright.sync_api import expect

from tests.browser.table_kit import (
    SocketProxy,
    act,
    bet,
    button,
    host_table,
    open_tab,
    open_table,
    seat,
    sit,
    use_menu,
)


def test_the_menu_stays_with_its_name_when_others_on_the_screen_go_or_seats_are_renumbered(site, new_page):
    host, phone = new_page(), new_page(size=(360, 640))
    code = host_table(host, site.url)
    open_table(phone, f"{site.url}/t/{code}/")
    sit(phone, "pobi, jason, mina")

    def remove(name):
        open_tab(host, "people")
        host.get_by_role("button", name=re.compile(f"Manage.*{name}")).click()
        host.locator("[data-command=remove]").click()
        expect(phone.locator(".seat--mine", has_text=name)).to_have_count(0)

    def open_menu_for(name):
        button(phone, "Menu").click()
        phone.locator("#menu-seat").select_option(label=name)

    open_menu_for("mina")
    remove("jason")
    expect(phone.locator("#menu-seat option:checked")).to_have_text("mina")
    phone.locator("[data-command=leave]").click()
    use_menu(host, "rules")
    host.locator("#rules-form [name=seats]").evaluate("(field) => (field.value = '2')")
    button(host, "Apply rules").click()
    expect(seat(phone, 1)).to_contain_text("mina")
    phone.locator("#confirm").click()
    expect(phone.locator(".seat--mine")).to_have_text([re.compile("pobi")])

    use_menu(phone, "another")
    phone.locator("#name").fill("honux")
    phone.locator("#name").press("Enter")
    expect(phone.locator(".seat--mine")).to_have_count(2)
    open_menu_for("honux")
    remove("honux")
    expect(phone.locator("#menu-dialog")).to_be_hidden()


def test_an_amount_does_not_pass_to_the_next_name_when_its_own_sits_out(site, page):
    host_table(page, site.url)
    sit(page, "pobi, jason")
    page.locator("#amount").fill("all in")
    expect(page.locator("#prompt")).to_contain_text(re.compile("pobi.?: 1,000,000 is not bet yet"))
    use_menu(page, "sit_out")
    expect(page.locator("#prompt")).to_contain_text(re.compile("jason.?, place your bet"))
    expect(page.locator("#amount")).to_have_value("")


def test_an_amount_does_not_pass_to_a_name_whose_bet_new_rules_have_returned(site, page):
    host_table(page, site.url)
    sit(page, "pobi, jason")
    bet(page, 100)
    expect(page.locator("#prompt")).to_contain_text("jason")
    page.locator("#amount").fill("all in")
    use_menu(page, "rules")
    page.locator("#rules-form [name=min_bet]").evaluate("(field) => (field.value = '20')")
    button(page, "Apply rules").click()
    expect(page.locator("#prompt")).to_contain_text(re.compile("pobi.?, place your bet"))
    expect(page.locator("#amount")).to_have_value("")


def test_a_slow_or_late_bet_and_a_choice_made_ahead_say_whose_they_are(site, page, new_page):
    host_table(page, site.url, "KS 5D 9C KH 6D 8D")
    sit(page, "pobi")
    phone = new_page(size=(360, 640))
    proxy = SocketProxy(phone)
    sit(open_table(phone, page.url), "jason, mina")
    bet(page, 100)
    bet(phone, 100)
    expect(phone.locator("#prompt")).to_contain_text("mina")
    proxy.blocked = {"up"}
    bet(phone, 200)
    expect(phone.locator("#prompt")).to_have_text("mina: Sending “Bet 200”…")
    button(page.locator("#dock"), "Deal now").click()
    expect(page.locator("#prompt")).to_contain_text("Your turn")
    proxy.reconnect()
    expect(phone.locator("#news-banner")).to_have_text(
        "mina: You were offline, so “Bet 200” came too late. Bets for that round had closed."
    )
    expect(phone.locator("#prompt")).to_have_text("pobi is playing. Choose ahead for jason.")


def test_a_repeated_enter_bets_for_the_next_name_only_once_an_amount_is_chosen(site, page):
    host_table(page, site.url)
    sit(page, "pobi, jason")
    page.locator("#amount").fill("50")
    page.evaluate("setInterval(() => document.querySelector('#bet-form').requestSubmit(), 100)")
    expect(page.locator("#note")).to_have_text("This is another bet. Wait until the button lights up.")
    page.wait_for_timeout(2500)  # As long as a button's place is guarded.
    expect(page.locator(".seat--staked")).to_have_count(1)
    page.locator("#amount").fill("200")
    expect(seat(page, 1).locator(".seat__wager")).to_contain_text("200")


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


def test_a_name_that_times_out_with_its_last_chips_is_offered_a_top_up(site, page):
    host_table(page, site.url, "KS TD 9C 6H QD 8D", {"turn_seconds": 3})
    sit(page, "pobi, mina")
    bet(page, "all in")
    bet(page, 200)
    expect(page.locator("#prompt")).to_have_text("pobi: Not enough chips for a bet. Top up to play on.")
    button(page, "Top up").click()
    expect(page.locator("#prompt")).to_contain_text("pobi, place your bet.")


def test_a_name_that_misses_the_betting_timer_is_told_while_the_other_plays(site, page):
    host_table(page, site.url, "KS 9C 6H 8D", {"bet_seconds": 3})
    sit(page, "pobi, mina")
    bet(page, 100)
    expect(page.locator("#prompt")).to_contain_text("Your turn, pobi")
    expect(page.locator("#news-banner")).to_have_text("mina: Time ran out before you bet.")
