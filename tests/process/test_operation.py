"""Starting, watching and checking the bot, as its host does."""

import asyncio

from tests.process.stage import answers, eventually, fetch, free_port, reports

WRONG_TOKEN = "a.wrong.token"


async def test_health_and_metrics(stage, fake):
    async def health_is(status):
        return (await fetch(port, "/healthz"))[0] == status

    port = free_port()
    slow = fake.faults.delay("GET", "/users/@me", 2)
    bot = stage.launch(SAWBONES_METRICS_PORT=port)
    await eventually(lambda: slow.hits)
    assert await fetch(port, "/healthz") == (503, "Not connected to Discord.")
    await bot.ready()
    assert await fetch(port, "/healthz") == (200, "ok")

    channel = await stage.table()
    await stage.say(channel, "hit", target="Nobody", damage="1")
    await stage.settled()

    async def counted():
        lines = set((await fetch(port, "/metrics"))[1].splitlines())
        count = 'sawbones_interaction_seconds_count{{outcome="{}"}} {}'.format
        return {count("answered", 2.0), count("refused", 1.0), "sawbones_servers 1.0"} <= lines

    await eventually(counted)
    rival = stage.launch(SAWBONES_METRICS_PORT=port)
    assert await rival.wait() == 1
    assert "SAWBONES_METRICS_PORT can't be used" in rival.output

    fake.gateway.refusing = True
    fake.gateway.drop()
    await eventually(lambda: health_is(503))
    fake.gateway.refusing = False
    await eventually(lambda: health_is(200))


async def test_logs_hold_no_token(stage, fake):
    bot = await stage.start()
    channel = await stage.table()
    # discord.py and the bot both log what Discord says, so have it say the secrets.
    call = stage.hit(channel)
    fake.faults.fail("POST", "/interactions/*", 403, message=f"{fake.token} at /interactions/{call.id}/{call.token}/")
    await eventually(lambda: reports(channel, call.id))
    await answers([stage.hit(channel)])
    await bot.terminate()
    assert f"[token] at /interactions/{call.id}/[secret]" in bot.output
    assert not any(secret in bot.output for secret in (fake.token, *fake.rest.calls))


async def test_a_rejected_token_is_told_plainly_and_tried_once(stage, fake):
    bot = stage.launch(DISCORD_TOKEN=WRONG_TOKEN)
    assert await bot.wait() == 1
    assert "Discord rejected DISCORD_TOKEN" in bot.output
    assert "Traceback" not in bot.output
    assert WRONG_TOKEN not in bot.output
    assert [request.status for request in fake.requests()] == [401]


async def test_a_token_reset_while_it_runs_stops_it(stage, fake):
    bot = await stage.start()
    fake.gateway.token = "a.new.token"
    fake.gateway.drop()
    assert await bot.wait() == 1
    assert "token" in bot.output.splitlines()[-1]


async def test_doctor(stage, fake, tmp_path):
    good, bad = stage.launch("doctor"), stage.launch("doctor", DISCORD_TOKEN=WRONG_TOKEN)
    assert (await good.wait(), await bad.wait()) == (0, 1)
    assert "ok   Discord accepts the token" in good.output
    assert "https://discord.com/oauth2/authorize" in good.output
    assert "ok   Database" in bad.output
    assert "FAIL Discord rejected DISCORD_TOKEN" in bad.output
    assert fake.token not in good.output
    assert WRONG_TOKEN not in bad.output
    assert (fake.gateway.identifies, fake.requests("PUT"), list(tmp_path.glob("*.db*"))) == (0, [], [])


async def test_a_crash_loop_backs_off_and_no_round_ends_meanwhile(stage, fake):
    bot = await stage.start()
    channel = await stage.table()
    await stage.do(channel, "table set", setting="timer", value="1h")
    await stage.bleed(channel, 9)
    await bot.kill()
    await stage.sql("UPDATE tables SET tick_at = 1")

    fake.gateway.session_start_limit["remaining"] = 100
    bot = stage.launch()
    await eventually(lambda: "Only 100 of today's logins are left, so waiting 960 s" in bot.output)
    await asyncio.sleep(0.5)
    assert await bot.terminate() == 0
    assert fake.gateway.identifies == 1
    assert (await stage.ada(channel)).bleeding.left == 9


async def test_commands_are_registered_only_when_they_have_changed(stage, fake):
    async def registrations_after_a_start():
        await (await stage.start()).kill()
        return len(fake.requests("PUT"))

    assert await registrations_after_a_start() == 1
    assert await registrations_after_a_start() == 1
    await stage.sql("UPDATE facts SET value = 'an older version'")
    assert await registrations_after_a_start() == 2
    fake.rest.commands.clear()
    assert await registrations_after_a_start() == 3
