from playwright.sync_api import expect

from harness.client import Player


def test_a_host_moves_to_a_phone_after_a_messenger_previews_the_link(site, new_page, assert_accessible):
    laptop = Player(site.url)
    code = laptop.create_table(name="Friday")
    link = laptop.post(f"/api/tables/{code}/move-links/").json["url"]
    new_page().goto(link)

    phone = new_page(size=(360, 640), language="ko")
    phone.goto(link)
    expect(phone.get_by_text("Friday")).to_be_visible()
    assert_accessible(phone)
    expect(phone.get_by_role("button", name="여기로 자리 옮기기")).to_be_in_viewport(ratio=1)
    phone.get_by_role("button", name="여기로 자리 옮기기").click()
    phone.wait_for_url(f"{site.url}/t/{code}/")
    assert laptop.post(f"/api/tables/{code}/move-links/").status == 403

    late = new_page(language="ko")
    late.goto(link)
    expect(late.get_by_role("heading")).to_have_text("더 이상 쓸 수 없는 링크입니다")
    assert_accessible(late)
