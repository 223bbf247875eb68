import tracemalloc

from django.template import Context, Template

from campaign.models import Campaign

BUTTONS = Template('{% act "harm" "Harm" who=sent %}{% press "harm" "Harm" who=sent %}')


def test_long_text_in_an_address_or_a_button_is_not_remembered():
    campaign = Campaign(pk=1)

    def draw(sent):
        assert campaign.url("new_entry", name=sent).endswith(f"?name={sent}")
        page = BUTTONS.render(Context({"campaign": campaign, "csrf_token": "x", "sent": sent}))
        assert page.count(sent) == 3

    draw("first")
    tracemalloc.start()
    try:
        for letter in "abcdefghij":
            draw(letter * 50_000)
        held, _ = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert held < 250_000
