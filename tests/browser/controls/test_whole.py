"""The steps, between them, work every route that writes."""

from django.test import RequestFactory
from django.urls import URLResolver, get_resolver

from tests.browser.controls.claims import claimed


def writing_routes(patterns):
    """All but those that refuse a post. A view names its methods when it is asked with another."""
    for pattern in patterns:
        if isinstance(pattern, URLResolver):
            yield from writing_routes(pattern.url_patterns)
        elif "POST" in pattern.callback(RequestFactory().trace("/")).get("Allow", "POST"):
            yield pattern.name


def test_each_route_that_writes_has_a_step():
    routes = {name for name in claimed() if ":" not in name}
    writing = set(writing_routes(get_resolver().url_patterns)) - {"healthz"}  # It answers any method alike.
    assert not writing - routes, f"No step works these through a control: {sorted(writing - routes)}"
    assert not routes - writing, f"These are claimed, but take no post: {sorted(routes - writing)}"
