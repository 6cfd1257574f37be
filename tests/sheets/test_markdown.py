import pytest
from django.utils.html import escape

from sheets import markdown

COSTLY = {
    "lazy quotes": ">" * 30 + " a\n" + "b\n" * 9000,
    "ragged table": "|a" * 250 + "\n" + "|-" * 250 + "\n" + "b\n" * 250,
    "one long link, often": f"[a]: /{'x' * 10_000}\n\n" + "[a] " * 2490,
    "deep list": "".join(f"{'  ' * depth}- item\n" for depth in range(60)),
    "deep quote": ">" * 200 + " item",
}


@pytest.mark.parametrize("name", COSTLY)
def test_a_costly_text_is_shown_whole_as_typed(name):
    text = COSTLY[name] + "\n\n**The <end>**"
    html = markdown.render(text)
    assert all(escape(line) in html for line in set(text.splitlines()))
    assert "<end>" not in html and len(html) < 5 * len(text)


def test_a_wall_of_brackets_is_kept():
    assert markdown.render("[" * 20_000) == f"<p>{'[' * 20_000}</p>\n"


@pytest.mark.parametrize("depth", range(15, 25))
def test_no_depth_loses_a_word(depth):
    html = markdown.render("".join(f"{'  ' * each}- item\n" for each in range(depth)) + "\nafter")
    assert html.count("item") == depth and "after" in html


def test_a_long_and_rich_text_is_still_markdown():
    part = "# Inn\n\n- **Ale** *2* [map](/m)\n  - `x`\n\n|a|b|\n|-|-|\n|1||\n\n"
    html = markdown.render(part * 340)
    assert [html.count(tag) for tag in ("<h1>", "<strong>", "<a ", "<table>")] == [340] * 4


def test_cells_beyond_the_heading_are_kept():
    assert "<td>2 | 3 | <em>4</em></td>" in markdown.render("> |a|b|\n> |-|-|\n> |1|2|3|*4*|")


def test_a_definition_is_a_link_where_used_and_text_where_not():
    html = markdown.render("[Ильза]: <Беги!>\n\n[map]: /map\n\nSee [map].")
    assert html == '<p>[Ильза]: &lt;Беги!&gt;</p><p>See <a href="/map">map</a>.</p>\n'


def test_a_text_is_parsed_once():
    assert markdown.render("*once*") is markdown.render("*once*")


def test_brackets_that_open_no_link_leave_a_long_text_its_markdown():
    html = markdown.render(f"[map](/m) **Ale** {'[' * 80_000}")
    assert html.startswith('<p><a href="/m">map</a> <strong>Ale</strong> [[[')


def test_a_footnote_of_one_word_is_text():
    assert markdown.render("Salt[^1]\n\n[^1]: Dear.") == "<p>Salt[^1]</p>\n<p>[^1]: Dear.</p>\n"
