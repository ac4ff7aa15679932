"""Text without its markup: HTML's tags, Markdown's emphasis, and the links of wikis and VTTs."""

import re
from functools import lru_cache

from markdown_it import MarkdownIt

from ledger.rules.importers.found import UNNAMED_LINK, tidy

# Tags are known by name, so that prose between < and > stays prose.
_BREAKING = "p|br|hr|div|ul|ol|li|table|thead|tbody|tr|td|th|h[1-6]|section|blockquote"
_IN_LINE = "a|b|i|u|s|em|strong|span|font|sub|sup|small|big|code|img|mark|abbr|del|ins|nobr"
_REST_OF_TAG = r"(?:\s++[\w:-]++\s*+=[^<>]*+|\s*+/?)>"
BREAK = re.compile(rf"</?(?:{_BREAKING}){_REST_OF_TAG}", re.IGNORECASE)
_TAG = re.compile(rf"</?(?:{_IN_LINE}){_REST_OF_TAG}", re.IGNORECASE)
_BOLD = re.compile(
    rf"\*\*(.{{1,200}}?)\*\*|__(.{{1,200}}?)__|<(?:b|strong){_REST_OF_TAG}(.{{1,200}}?)</[bs]", re.I
)
_STYLED_BOLD = re.compile(
    r"<span\b[^<>]{0,400}?font-weight: ?(?:bold|[6-9]00)[^<>]{0,400}>([^<>]{1,200})</span>", re.I
)
# What introduces a name, and is none.
_FIELD = re.compile(r"(?:injury|wound|name|result|title|location|part) ?: ?(?=\S)", re.IGNORECASE)
_LABEL = r"\{([^{}]{0,200})\}"
_DOCUMENT = "(?:UUID|Compendium|Actor|Item|JournalEntry|RollTable|Embed)"
_LINKS = [
    (re.compile(pattern), shown)
    for pattern, shown in (
        (rf"(?:[@&]\w{{1,20}}\[[^\]]{{0,200}}\]|\[\[.{{0,200}}?\]\](?!\])){_LABEL}", r"\1"),
        (rf"@{_DOCUMENT}\[[^\]]{{0,200}}?\.(?!\w{{16}}\])([A-Z][\w' -]{{0,60}})\]", r"\1"),
        (rf"@{_DOCUMENT}\[[^\]]{{0,200}}\]", UNNAMED_LINK),
        (r"@Check\[(?:type:)?([\w-]{1,20})[^\]]{0,100}?\|dc:(\d+)[^\]]{0,200}\]", r"DC \2 \1"),
        (r"\[\[/(?:save|check|skill) (\w{1,20}) (?:dc=)?(\d+)\]\]", r"DC \2 \1"),
        (r"@Damage\[([^\[\]]{1,100})\[([^\[\]]{0,100})\]\]", r"\1 \2"),
        (r"\[\[(/\w+ [^\[\]#\n]{1,200}?) ?#[^\[\]\n]{0,200}\]\]", r"[[\1]]"),
        (r"(?:@|&(?:amp;)?)\w{1,20}\[([^\]]{0,200})\]", r"\1"),
        (r"\[\[(?:/\w+ |[^\[\]|\n]{0,200}\|)?([^\[\]|\n]{0,200})\]\]", r"\1"),
    )
]
_TIMES = re.compile(r"(?<=[\w)])\*(?=[\d(])")
_MARK = re.compile(r"[*_`\[<&\\]")
_MOST_MARKS = 400
_MOST_LINKS = 8
_INLINE = MarkdownIt("commonmark", {"html": False})


class Plain(str):
    """It remembers which of its stretches were `bold`."""

    bold: tuple[str, ...] = ()


@lru_cache(maxsize=1_000)
def plain(marked: str) -> str:
    """Marks by the hundred would take minutes, and are no cell's markup, so they stay."""
    if not 0 < len(_MARK.findall(marked)) <= _MOST_MARKS:
        return tidy(marked)
    text = Plain(_stripped(marked))
    text.bold = tuple(_stripped("".join(runs)) for runs in _BOLD.findall(as_bold(marked[:1_000])))
    return text


def as_bold(html: str) -> str:
    """A word processor marks bold with a style."""
    return _STYLED_BOLD.sub(r"<b>\1</b>", html)


def bold_name(text: str, within: str) -> tuple[str, str] | None:
    """`**Torn Ear** -1 to listen` is a name and the rest; `**Left** arm` is not. After
    `**Injury:**`, the name is what follows, up to the next bold."""
    stretches = within.bold if isinstance(within, Plain) else ()
    if field := _FIELD.match(text):
        text = text[field.end() :]
        end = min((at for each in stretches[1:] if (at := text.find(each)) > 0), default=len(text))
        return text[:end].strip(), text[end:]
    for bold in stretches:
        rest = text.removeprefix(bold).strip()
        apart = bold.endswith((".", ":")) or (rest and not rest[0].islower())
        if text.startswith(bold) and re.search(r"[^\W\d]", bold) and apart:
            return bold.rstrip(".: "), re.sub(r"^[.:,;]\s*|^[-\u2013\u2014] ", "", rest)
    return None


def _stripped(marked: str) -> str:
    """The parser is slowest on brackets, so it is given only a few."""
    text = _TAG.sub("", BREAK.sub(" ", marked))
    for pattern, shown in _LINKS:
        text = pattern.sub(shown, text)
    if text.count("[") > _MOST_LINKS:
        return tidy(text)
    children = _INLINE.parseInline(_TIMES.sub(r"\\*", tidy(text)))[0].children or []
    return tidy("".join(child.content for child in children))
