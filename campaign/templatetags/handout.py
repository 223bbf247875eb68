"""`{% handout party %}…{% endhandout %}` prints a part of a GM's page with its secrets as players read them.

The part may be drawn twice, so it holds no id.
"""

from django import template
from django.template.base import FilterExpression, NodeList, Parser, Token
from django.utils.html import format_html

from campaign.lines import Reader

register = template.Library()


class Handout(template.Node):
    def __init__(self, nodelist: NodeList, party: FilterExpression) -> None:
        self.nodelist, self.party = nodelist, party

    def render(self, context: template.Context) -> str:
        party = self.party.resolve(context)
        own, players = party.reader, Reader(party.campaign)
        if not own.is_gm:
            return self.nodelist.render(context)
        party.reader = players
        try:
            on_paper = self.nodelist.render(context)
        finally:
            party.reader = own
        if not players.was_denied:
            return on_paper
        both = '<div class="on-screen">{}</div><div class="on-paper">{}</div>'
        return format_html(both, self.nodelist.render(context), on_paper)


@register.tag
def handout(parser: Parser, token: Token) -> Handout:
    nodelist = parser.parse(["endhandout"])
    parser.delete_first_token()
    _, party = token.split_contents()
    return Handout(nodelist, parser.compile_filter(party))
