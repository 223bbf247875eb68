from functools import cache

from django.http import HttpResponse
from django.template import engines
from django.urls import path

from campaign.urls import urlpatterns as product


@cache
def one_line():
    return engines["django"].from_string("<p>Hello, {{ user }}.</p>")


def bare(request):
    """The yardstick: the same middleware, the sign-in's two queries and nothing else."""
    return HttpResponse(one_line().render({}, request))


urlpatterns = [path("bare/", bare, name="bare"), *product]
