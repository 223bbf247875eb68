"""Every route of the URL configuration, so that a test of them all cannot forget a new one."""

from itertools import product

from django.urls import URLResolver, get_resolver, reverse


def routes(patterns=None, inherited=()):
    """Each route's name, with the names of its arguments."""
    found = {}
    for pattern in get_resolver().url_patterns if patterns is None else patterns:
        arguments = (*inherited, *pattern.pattern.regex.groupindex)
        if isinstance(pattern, URLResolver):
            found |= routes(pattern.url_patterns, arguments)
        else:
            assert pattern.name, f"{pattern} needs a name"
            found[pattern.name] = arguments
    return found


def addresses(name, arguments, values):
    """The route with every combination of `values`, which must know each of its arguments."""
    combinations = product(*(values[argument] for argument in arguments))
    return [reverse(name, kwargs=dict(zip(arguments, one, strict=True))) for one in combinations]
