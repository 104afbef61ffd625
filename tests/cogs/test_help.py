"""/help."""

from tests.club import text_of
from tests.cogs.inn import EVERY_SYSTEM, live_buttons


async def test_the_first_page_is_five_lines_and_leads_to_every_topic(inn):
    page = (await inn.do("eve /help")).reply
    assert page.flags.ephemeral
    assert len(page.embeds[0].description.splitlines()) == 5
    for label in live_buttons(page):
        await inn.press("eve", page, label)
        assert inn.current(page).embeds[0].title.endswith(label)


async def test_topics_follow_the_system_and_settings(inn):
    await inn.do("gm /table open")
    rules = set()
    for system in EVERY_SYSTEM:
        await inn.do(f"gm /table set setting:system value:{system}")
        rules.add((await inn.do("eve /help topic:rules")).reply.embeds[0].description)
        assert "night" in text_of((await inn.do("eve /help topic:healing")).reply).splitlines()[-2]
    assert len(rules) == len(EVERY_SYSTEM)
    await inn.do("gm /table set setting:damage_per_wound value:17", "gm /table set setting:pvp value:on")
    assert "every 17 damage" in (await inn.do("eve /help topic:rules")).text
    assert "each other" in (await inn.do("eve /help topic:fighting")).text
