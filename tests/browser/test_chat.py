"""The chat keeps what was not sent, and shows nothing that is no longer so."""

from playwright.sync_api import expect

from tests.browser.table_kit import (
    NEXT_FRAMES,
    Guests,
    SocketProxy,
    button,
    host_table,
    open_tab,
    open_table,
    sit,
)


def say(page, text):
    page.locator("#chat-text").fill(text)
    page.keyboard.press("Enter")


def test_only_the_message_that_never_arrived_stays_in_the_field(site, page):
    proxy = SocketProxy(page)
    code = host_table(page, site.url)
    sit(page, "pobi")
    with Guests(site.url, code) as guests:
        proxy.go_silent("down")
        say(page, "hello")
        expect(open_table(page.context.new_page(), page.url).locator(".chat__message")).to_contain_text(
            "hello"
        )
        proxy.go_silent("up")
        say(page, "brb")
        expect(page.locator("#chat-text")).to_have_attribute("placeholder", "Sending…")
        guests.do("chat", text="brb")
        page.locator("#chat-text").fill("and ")
        proxy.reconnect()
        expect(page.locator(".chat__message")).to_have_count(2)
        expect(page.locator("#chat-text")).to_have_value("brb and ")
        expect(page.locator("#chat-problem")).to_contain_text("Check if it worked.")
        expect(page.locator("#chat-text")).to_have_attribute("placeholder", "Say something")


def test_a_mute_takes_the_bubble_away_and_invites_nobody_to_say_hello(site, page, new_page):
    invitation = "(feed) => getComputedStyle(feed, '::before').content"
    host_table(page, site.url)
    friend = open_table(new_page(), page.url)
    sit(friend, "mina")
    assert "Say hello" in friend.locator("#chat-messages").evaluate(invitation)
    open_tab(page, "people")
    button(page, "Manage mina").click()
    page.locator('[data-command="mute"]').click()
    expect(friend.locator("#chat-text")).to_be_disabled()
    assert friend.locator("#chat-messages").evaluate(invitation) == "none"

    button(page, "Manage mina").click()
    page.locator('[data-command="unmute"]').click()
    expect(page.locator("dialog[open]")).to_have_count(0)
    button(page, "Manage mina").click()
    page.evaluate("() => { window.setTimeout = () => 0; }")  # A bubble would go by itself.
    say(friend, "rude")
    expect(page.locator(".seat__speech")).to_have_text("rude")
    page.locator('[data-command="mute"]').click()
    expect(page.locator(".seat__speech")).to_have_count(0)


def test_the_chat_shows_the_newest_message_unless_the_reader_has_scrolled_up(site, page):
    code = host_table(page, site.url)
    sit(page, "pobi")
    messages = page.locator(".chat__message")
    with Guests(site.url, code) as guests:
        guests.sit("jason", 1)
        for number in range(12):
            guests.do("chat", text=f"{number} {'a long story ' * 12}")
        expect(messages).to_have_count(12)
        expect(messages.last).to_be_in_viewport()
        expect(messages.first).not_to_be_in_viewport()

        messages.first.scroll_into_view_if_needed()
        page.evaluate(NEXT_FRAMES)
        guests.do("chat", text="the end")
        expect(messages.last).to_contain_text("the end")
        page.evaluate(NEXT_FRAMES)
        expect(messages.first).to_be_in_viewport()
        expect(messages.last).not_to_be_in_viewport()
