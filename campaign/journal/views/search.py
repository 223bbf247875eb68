from django.http import HttpResponse, JsonResponse
from django.shortcuts import render

from campaign.accounts.access import Request, seated
from campaign.journal.markup import wiki_link
from campaign.journal.search import full_text
from campaign.models import Member

AS_YOU_TYPE, ON_A_PAGE, SUGGESTIONS = 6, 20, 8


@seated
def search(request: Request, member: Member) -> HttpResponse:
    query = request.GET.get("q", "")[: full_text.LONGEST_QUERY].replace("\0", "")
    words = full_text.words_of(query)
    limit = AS_YOU_TYPE if request.htmx else 10 * ON_A_PAGE if "more" in request.GET else ON_A_PAGE
    found = [look(member, words, limit) for look in full_text.LOOKS if words]
    context = {"query": query, "hits": [hit for hits in found for hit in hits]}
    template = "journal/search.html#dropdown" if request.htmx else "journal/search.html"
    return render(request, template, context | {"is_cut": any(len(hits) == limit for hits in found)})


@seated
def suggest(request: Request, member: Member) -> HttpResponse:
    topics = full_text.names(member, full_text.words_of(request.GET.get("q", "")), SUGGESTIONS)
    names = [{"name": one.name, "label": one.topic_type.label, "link": wiki_link(one.name)} for one in topics]
    return JsonResponse({"names": names})
