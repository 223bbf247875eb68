def poll(seat, seen):
    return seat.client.get(seat.url, {"seen": seen}, headers={"X-Redraw": "1"})


def test_the_table_answers_only_a_stale_poll_with_its_redraw(gm, player):
    seen = gm.campaign.revision
    assert poll(player, seen).status_code == 204
    gm.do("note", text="The bridge is down.")
    answer = poll(player, seen)
    assert "The bridge is down." in answer.text and answer["X-Revision"] == str(seen + 1)


def test_pages_are_asked_to_poll_sooner_only_in_a_fight(gm):
    assert "X-Poll-Again" not in gm.get("poll/")
    gm.do("scene", scene="fight")
    for answer in (gm.get("poll/"), poll(gm, 0), poll(gm, gm.campaign.revision)):
        assert int(answer["X-Poll-Again"]) <= 750
