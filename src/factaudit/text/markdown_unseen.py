"""Taking out of Markdown what its readers never see: comments, struck text, the code of site generators, formulas."""

import re
from collections.abc import Iterator

from factaudit.text.formulas import GAP, read_formula
from factaudit.text.raised import read_raised, superscript
from factaudit.text.traced import Change, Traced

HIDING_STYLE = re.compile(
    r"display\s*:\s*none|visibility\s*:\s*hidden|mso-hide\s*:\s*all|line-through"
    r"|(?<![\w-])(?:font-size|opacity)\s*:\s*0(?:px|pt|r?em|%)?\s*(?:[;!\"']|$)|(?:left|text-indent)\s*:\s*-\d{4}",
    re.IGNORECASE,
)


def _between(opening: str, closing: str, *, paragraphs: bool = True) -> str:
    """An expression for text between two marks. It fails at a second `opening`, so an unclosed one hides nothing."""
    limit = "" if paragraphs else r"|\n[ \t]*\n"
    return rf"{opening}(?:(?!{opening}|{closing}{limit}).)*+{closing}"


_TAG = r"(?:[^<>\"'{}]|\"[^\"<]*\"|'[^'<]*')*+"
_UNSEEN_TAGS = "script|style|pre|textarea|template|svg|math|del|s|strike"
_CODE_TAGS = "comment|highlight|capture|mermaid|katex|math"
_BRACES = r"\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*+\})*+\})*+\}"
_TEMPLATE_TAG = "|".join(
    _between(*marks, paragraphs=False) for marks in ((r"\{\{[<%]", r"[>%]\}\}"), (r"\{%", r"%\}"), (r"\{# ", r"#\}"))
)
_PARTS = {
    "directive": r"^(?P<ticks>`{3,})(?:\{(?:note|tip|warning|important|caution|attention|hint|admonition)\}|ad-\w+)",
    "wrapped": r"\A\s*(?P<wrap>`{3,})(?:markdown|md)\n",
    "code": r"^[ \t>]*(?P<fence>`{3,}+|~{3,}+)[^`\n]*\n(?:(?![ \t>]*(?P=fence))[^\n]*\n){0,400}+[ \t>]*(?P=fence)"
    r"|(?<!`)(?P<span>`++)(?:[^`\n]|\n(?!\n)|(?!(?P=span))`){1,500}+(?P=span)|\\[\\`$~<{]",
    "gone": "|".join(
        (
            _between("<!--", "-->"),
            "<!--",
            _between(r"\{/\*", r"\*/\}"),
            _between(r"\{--", r"--\}"),
            _between(r"\{>>", r"<<\}"),
            r"\{~~[^{}]*?~>|~~\}|\{\+\+|\+\+\}",
            r"(?<!~)~~(?=[^\s~])(?:(?!~~|\n[ \t]*\n).)++(?<=\S)~~(?!~)",
            r"(?<![\w%])%%(?:(?!%%).)++%%",
            rf"(?i:<(?P<unseen>{_UNSEEN_TAGS})(?:\s{_TAG})?>(?:(?!</?(?P=unseen)[\s>]).)*+</(?P=unseen)\s*>)",
            rf"\{{[{{%][-<%]?\s*(?P<paired>{_CODE_TAGS})\b(?:(?!\{{[{{%][-<%]?\s*(?:/|end)?(?P=paired)\b).)*+"
            r"\{[{%][-<%]?\s*(?:/|end)(?P=paired)[^}]*\}\}?",
            r"(?:\A|(?<=\n\n))(?:import\s(?:[\w*{},\s$]{1,500}\sfrom\s)?[\"'][\w@./~-]+[\"'];?$"
            r"|export\s+(?:const|let|var|default|function|async|\{|\*))(?:[^\n]|\n(?!\n(?![ \t}])))*+",
            r"^[ \t]*(?:\$\$(?:(?!\$\$|\n[ \t]*\n[ \t]*[A-Z][a-z]+ ).)++\$\$|\\\[\s(?:(?!\\[\[\]]).)++\\\])[ \t]*$",
            _between(r"\\begin\{(?:equation|align|gather)\*?\}", r"\\end\{(?:equation|align|gather)\*?\}"),
            r"(?<=>) ?\[![A-Za-z]+\][+-]?| ?\{:? ?[.#][A-Za-z][^{}\n]*\}|\{:[^{}\n]*\}|^\[\[?_?TOC_?\]?\]$",
        )
    ),
    "container": r"^[ \t]*:{3,}[ \t]*(?:\{[^\n]*\}|[\w-]*)(?:\[(?P<label>[^\n]*)\])?",
    "address": r"(?<=\]\()(?:\{\{[<% ][^{}\n]*\}\}|\{%[^{}\n]*%\})",
    "template": _TEMPLATE_TAG,
    "variable": r"(?<!\]\()\{\{[^{}]{1,300}\}\}|(?<![\w}])\{(?:props|frontMatter|frontmatter)\.[\w.]+\}",
    "component": rf"<[A-Za-z][\w.]*\s{_TAG}(?:{_BRACES}{_TAG})++>|</?[A-Z]\w*\.[\w.]+{_TAG}>|</?>",
    "raised": r"<sup(?:\s[^<>]*)?>(?P<mark>(?:(?!</?sup).){1,300})</sup>",
    "power": r"(?<=\w)\^(?P<exponent>-?\d{1,3})\^",
    "formula": r"\$\$[^$\n]{1,500}\$\$|\\\([^\n]{1,300}?\\\)|(?<![\w$])\$(?=[^\s$])[^$\n]{1,300}(?<=[^\s(])\$(?![\w$])",
    "element": rf"<(?P<name>[a-z]+)(?P<attributes>\s{_TAG})>",
}
_CONSTRUCT = re.compile(
    r"(?:^|(?=[ `~\\<{$%^+\[]))(?:" + "|".join(f"(?P<{name}>{form})" for name, form in _PARTS.items()) + ")",
    re.DOTALL | re.MULTILINE,
)
_HIDDEN = re.compile(r"""(?:[^"']|"[^"]*"|'[^']*')*?\shidden(?![\w-])""")
_CAPTION = re.compile(r"""\bcaption\s*=\s*(?:"([^"]+)"|'([^']+)')""")
_ADMONITION = re.compile(r"""( *)(?:(?:!!!|\?\?\?\+?) +[\w -]+?|===(?= +"))(?: *"(?P<title>.*)")? *""")
_FARTHEST_END = 20_000


def without_unseen(body: Traced) -> Traced:
    """`body` has "\\n" for its line ends."""
    body = body.change(_admonitions(body.text))
    return body.change([change for match in _CONSTRUCT.finditer(body.text) for change in _changes(match)])


def _admonitions(text: str) -> Iterator[Change]:
    """Unindent the text of MkDocs admonitions ("!!! note"), which Markdown would take for code."""
    depths: list[int] = []
    for line in re.finditer(r"^([ \t]*)\S.*", text, re.MULTILINE):
        indent = len(line[1].expandtabs(4))
        depths = [depth for depth in depths if depth < indent]
        if opening := _ADMONITION.fullmatch(line[0]):
            depths.append(indent)
            start, end = opening.span("title") if opening["title"] else (len(line[0]),) * 2
            yield from ((line.start(), line.start() + start, "\n"), (line.start() + end, line.end(), "\n"))
        elif depths:
            yield *line.span(1), " " * max(0, indent - depths[-1] - 4)


def _changes(match: re.Match[str]) -> Iterator[Change]:
    kind, (start, end), text = match.lastgroup, match.span(), match.string
    if kind in ("directive", "wrapped"):
        yield start, end, ""  # its closing fence is then an unclosed one, unless another follows
        fence = "\n" + (match["ticks"] or match["wrap"])
        if (closing := text.find(fence + "\n", end, end + _FARTHEST_END)) >= 0 and kind == "directive":
            yield closing, closing + len(fence), "\n"
    elif kind in ("template", "component", "container"):
        yield from _keeping_caption(match)
    elif kind == "raised":
        yield from _raised(match)
    elif kind == "element":
        if HIDING_STYLE.search(match["attributes"]) or _HIDDEN.match(match["attributes"]):
            yield start, _end_of_element(match), ""
    elif kind != "code":
        yield start, end, _replacement(match)


def _replacement(match: re.Match[str]) -> str:
    if match["formula"]:
        latex = match[0].strip("$") if match[0][0] == "$" else match[0][2:-2]
        has_signs = re.search(r"[\\^]" if latex[0].isdigit() else r"[\\^_{=]", latex)
        is_money_or_aside = not has_signs and re.search(r"[A-Za-z]{2}|^\d.*[-–/]$", latex)
        return match[0] if is_money_or_aside else read_formula(latex)
    if match["power"]:
        return superscript(match["exponent"])
    if match["variable"]:
        around = match.string[match.start() - 1 : match.start()] + match.string[match.end() : match.end() + 1]
        return GAP if around.strip("\n") else ""
    return "./page" if match["address"] else ""


def _keeping_caption(match: re.Match[str]) -> Iterator[Change]:
    caption = _CAPTION.search(match.string, *match.span())
    if caption or match["label"]:
        start, end = caption.span(caption.lastindex or 0) if caption else match.span("label")
        yield from ((match.start(), start, "\n\n"), (end, match.end(), "\n\n"))
    else:
        yield *match.span(), ""
    if match["container"] and not match["label"] and (end := match.string.find("\n", match.end())) > 0:
        yield end, end + 1, "\n\n"  # the rest of the line is its title


def _raised(match: re.Match[str]) -> Iterator[Change]:
    mark, text = re.sub(r"<[^<>]*>", "", match["mark"]).replace("&minus;", "-"), match.string
    read = read_raised(mark, text[max(0, match.start() - 12) : match.start()], text[match.end() : match.end() + 3])
    if read.lstrip().startswith("[") and mark.strip()[0].isdigit():  # in place, since it may hold a link
        yield from ((match.start(), match.start("mark"), r"\["), (match.end("mark"), match.end(), r"\]"))
    elif read != mark:
        yield *match.span(), read


def _end_of_element(opening: re.Match[str]) -> int:
    """The end of the closing tag. An element that is never closed ends with its opening tag."""
    depth, tags = 1, re.compile(rf"<(/?){opening['name']}(?:\s[^<>]*)?>")
    last = opening.string.rfind(f"</{opening['name']}", opening.end(), opening.end() + _FARTHEST_END)
    for tag in tags.finditer(opening.string, opening.end(), last + 20) if last >= 0 else ():
        depth += -1 if tag[1] else 1
        if not depth:
            return tag.end()
    return opening.end()
