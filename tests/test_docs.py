"""Every link in the manual leads to a file, and to a heading in it."""

import re
from urllib.parse import urlsplit

from tests.servers import ROOT

PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])


def prose(page):
    return re.sub(r"(?ms)^ *```.*?^ *```", "", page.read_text(encoding="utf-8"))


def anchors(page):
    """As GitHub makes them from the headings."""
    return {
        re.sub(r"[^\w -]", "", title).lower().replace(" ", "-") for title in re.findall(r"(?m)^#+ (.+)", prose(page))
    }


def broken_links(page):
    for link in re.findall(r"\]\(([^)\s]+)\)", re.sub(r"`[^`\n]*`", "", prose(page))):
        address = urlsplit(link)
        target = page.parent / (address.path or page.name)
        if not address.scheme and not (
            target.exists() and (not address.fragment or address.fragment in anchors(target))
        ):
            yield f"{page.name}: {link}"


def test_every_link_in_the_manual_leads_somewhere():
    assert ROOT / "docs" / "playing.md" in PAGES
    assert [link for page in PAGES for link in broken_links(page)] == []


def test_a_missing_page_or_heading_is_found(tmp_path):
    page = tmp_path / "page.md"
    page.write_text("# The host's page\n[a](#the-hosts-page) [b](#gone) [c](gone.md) `[d](code.md)`", encoding="utf-8")
    assert list(broken_links(page)) == ["page.md: #gone", "page.md: gone.md"]
