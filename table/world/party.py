"""Pages that the whole party edits.

Whoever edits a text gets it as it was typed, so such a text must hold nothing that its writer meant to keep from them.
Asides, and the names behind links' words, are moved out of it to where only their writer reads. That goes on while
the page is hidden, so it comes back just as if it had never been.
"""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from sheets import asides
from sheets.inputs import MAX_NAME, Refusal, read
from sheets.matching import name_key
from sheets.models import Audience
from sheets.records import rows
from sheets.records.journal import Pen
from sheets.records.viewer import Viewer
from table import story
from table.models import Illustration, Note
from table.world.drawing import Target
from table.world.links import Links


def set_open(pen: Pen, page: Note, is_open: bool) -> None:
    """Let the party edit a page, which shares it with them, or stop that."""
    if page.is_open if is_open else not page.party_edits:
        return
    if is_open:
        if asides.is_unfinished(page.text):
            raise _unfinished()
        text, secrets = _sifted(pen, page, page.text)
        if secrets and page.author_id:
            name = _("Asides from “%(name)s”") % {"name": page.name[: MAX_NAME - 50]}
            rows.add(pen, Note(campaign=pen.campaign, author=page.author, name=name, text="\n\n".join(secrets)))
        elif secrets:
            _keep_for_the_gm(pen, page, secrets)
        rows.edit(pen, page, "text", _with_unnamed_pictures(pen, page, text))
        story.share(pen, page, None, True)
    pen.store(page, party_edits=is_open)
    pen.event("edit", logged=False, audience=Audience.BLIND)


def sieve(pen: Pen, page: Note, typed: str, seen: str | None) -> tuple[str, str | None]:
    """Move the secrets that a GM has typed into the party's text to the GM's part. Give both texts without them."""
    if not (page.party_edits and pen.seat.is_gm):
        return typed, seen
    began = page.text if seen is None else seen
    adds_marks = any(typed.count(mark) > began.count(mark) for mark in ("%%", "|"))
    if adds_marks and (asides.is_unfinished(typed) or asides.is_unfinished(began)):
        raise _unfinished()
    if asides.is_unfinished(typed):  # A player left it so.
        return typed, seen
    typed, secrets = _sifted(pen, page, typed, page.text)
    # The writer's page may not yet know that an earlier draft of one has been moved.
    began, drafts = _sifted(pen, page, began, page.text)
    _keep_for_the_gm(pen, page, secrets, [each for each in drafts if each not in secrets] if secrets else [])
    return typed, None if seen is None else began


def _unfinished() -> Refusal:
    message = _("Close the aside or the link first. The party edits this text, and would read what it hides.")
    return Refusal(message)


def _sifted(pen: Pen, page: Note, text: str, known: str = "") -> tuple[str, list[str]]:
    """Take out asides, and links whose words hide a name from the party. Those in the `known` text stay."""
    secrets: list[str] = []

    def taken(piece: str, left: str = "") -> str:
        if piece in known:
            return piece
        secrets.append(piece)
        return left

    text = asides.replace_asides(text, taken)
    worded = {
        each.name for each in asides.links_in(text) if each.words and not each.is_picture and each.typed not in known
    }
    links, everyone = Links(pen.campaign), Viewer(pen.campaign)
    as_open = Note(pk=page.pk, group=page.group, text=text, party_edits=True)
    links.prepare([(as_open, worded)])
    unknown = {name for name in worded if not _is_known(links.target(everyone, as_open, name))}

    def unnamed(link: asides.Link) -> str:
        return taken(link.typed, link.words) if link.words and link.name in unknown else link.typed

    return asides.rewrite_links(text, unnamed), secrets


def _is_known(target: Target | None) -> bool:
    """Say whether the party reads what a link names. A heading may be one in the GM's part."""
    if not target or not target.meaning.heading:
        return bool(target)
    return name_key(target.meaning.heading) in name_key(asides.readable(getattr(target.row, "text", "")))


def _keep_for_the_gm(pen: Pen, page: Note, secrets: list[str], drafts: Sequence[str] = ()) -> None:
    """Add these to the GM's part, in place of the drafts of them that end it."""
    kept = page.gm_text
    for draft in reversed(drafts):
        kept = kept.removesuffix(draft).rstrip("\n")
    kept = "\n\n".join(filter(None, [kept, *(each for each in dict.fromkeys(secrets) if each not in kept)]))
    rows.edit(pen, page, "gm_text", read(page.input("gm_text"), kept))


def _with_unnamed_pictures(pen: Pen, page: Note, text: str) -> str:
    """Number the pictures of a text, as a file's name may give away what it shows."""
    held = {each.name: each.picture_id for each in page.illustrations.all()}
    numbered = {name: f"{picture}.webp" for name, picture in held.items() if name in page.pictures_for_readers}
    new = {name: held[old] for old, name in numbered.items() if name not in held}
    pen.add(*(Illustration(note=page, name=name, picture_id=pk) for name, pk in new.items()), undoable=False)
    return asides.rewrite_links(
        text, lambda link: link.renamed(numbered[link.name]) if link.name in numbered else link.typed
    )
