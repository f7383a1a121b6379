"""Several chats, in headless Chromium."""

from playwright.sync_api import expect

CLUE = "Vehicle and dog make floor covering (6)"


def say(page, message):
    turns = page.locator("#turns article:not([aria-busy])")
    before = turns.count()
    page.get_by_label("Message").fill(message)
    page.keyboard.press("Enter")
    expect(turns).to_have_count(before + 1)


def test_each_tab_keeps_its_chat_and_chats_are_renamed_and_deleted(browser, url):
    with browser.new_context(viewport={"width": 360, "height": 740}) as context:
        first, second = context.new_page(), context.new_page()
        first.goto(url)
        say(first, CLUE)
        second.goto(url)
        expect(second.locator(".clue")).to_contain_text("Vehicle")
        second.get_by_role("button", name="New chat").click()
        expect(second.locator("#welcome")).to_be_visible()
        say(second, "Beer holding bishop is competent (4)")

        say(first, "I give up")
        first.reload()
        expect(first.locator("#turns")).to_contain_text("CARPET")
        second.reload()
        expect(second.locator("#turns article")).to_have_count(1)
        assert "ABLE" not in first.inner_text("#turns") + second.inner_text("#turns")

        titles = second.locator("#chats option")
        expect(titles).to_contain_text(
            ["Vehicle and dog make floor covering · ", "Beer holding bishop is competent · "]
        )
        second.once("dialog", lambda dialog: dialog.accept("<b>Sunday</b>"))
        second.get_by_role("button", name="Rename").click()
        expect(titles.last).to_contain_text("<b>Sunday</b> · ")
        assert second.locator("body, section").evaluate_all("all => all.every(each => each.scrollWidth <= 360)")
        second.once("dialog", lambda dialog: dialog.accept())
        second.get_by_role("button", name="Delete").click()
        expect(titles).to_contain_text(["New chat", "Vehicle"])
        expect(second.locator("#turns article")).to_have_count(0)
