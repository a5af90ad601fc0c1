"""Making a page's elements hold what a reader sees: no scripts, no hidden or struck text, formulas as they read."""

import re

from lxml.html import HtmlElement

from factaudit.intake.symbol_font import from_symbol_font
from factaudit.text.formulas import read_formula
from factaudit.text.markdown_unseen import HIDING_STYLE

SHORT_PAGE = 500  # characters, below which an extractor cannot tell an article from the rest

_NOT_TEXT = (
    "//script | //style | //noscript | //template | //svg | //iframe | //rt | //pre[code] | //textarea"
    " | //del | //s | //strike | //*[contains(@class, 'katex-html')]"
)
_MEDIA_RULES = re.compile(r"/\*.*?(?:\*/|\Z)|@[^{};]*\{(?:[^{}]|\{[^{}]*\})*+\}", re.DOTALL)
_SIMPLE_SELECTOR = re.compile(r"\s*(?:span|p|div)?([.#][\w-]+)\s*")
_TELLING = re.compile(rf"{HIDING_STYLE.pattern}|vertical-align\s*:\s*super", re.IGNORECASE)
_SYMBOL_FONT = re.compile(r"""font-family\s*:\s*["']?symbol\b""", re.IGNORECASE)
_FORMULA_FORMS = {"mfrac": "\\frac{{{}}}{{{}}}", "msup": "{}^{{{}}}", "msub": "{}_{{{}}}"}
_TEX = re.compile(r"\\\((.{1,300}?)\\\)|\\\[.{1,2000}?\\\]|\$\$.{1,2000}?\$\$", re.DOTALL)


def drop_unseen(tree: HtmlElement) -> None:
    _apply_style_sheets(tree)
    for element in tree.xpath(_NOT_TEXT):
        element.drop_tree()
    _read_formulas(tree)
    length = len(tree.text_content())
    for element in tree.xpath("//body//*[@style or @hidden or @face]"):
        style = element.get("style", "")
        if HIDING_STYLE.search(style) or element.get("hidden") not in (None, "until-found"):
            if "line-through" in style or not _is_shown_after_all(element, length):
                element.drop_tree()
        elif _SYMBOL_FONT.search(style) or element.get("face", "").lower() == "symbol":
            element.text = from_symbol_font(element.text or "")


def wraps_article(element: HtmlElement, page_length: int) -> bool:
    is_most = page_length > SHORT_PAGE and 2 * length_of(element) > page_length
    return bool(is_most or element.xpath(".//h1 | .//main"))


def length_of(element: HtmlElement) -> int:
    return len("".join(element.text_content().split()))


def _is_shown_after_all(element: HtmlElement, page_length: int) -> bool:
    """A page may be hidden only until its script runs, and a wrapper's font size of 0 is overridden inside it."""
    is_layout = "font-size" in element.get("style", "") and element.xpath(".//*[contains(@style, 'font-size')]")
    return bool(is_layout) or wraps_article(element, page_length)


def _apply_style_sheets(tree: HtmlElement) -> None:
    """Only plain rules for a class or an id, as Google Docs and Word export struck and raised text."""
    sheets = _MEDIA_RULES.sub("", " ".join(tree.xpath("//style[not(@media) or @media='all']/text()")))
    styles: dict[str, str] = {}
    for selectors, style in (rule.rpartition("{")[::2] for rule in sheets.split("}")):
        for selector in filter(None, map(_SIMPLE_SELECTOR.fullmatch, selectors.split(","))):
            styles[selector[1]] = style if "display" in style else f"{styles.get(selector[1], '')};{style}"
    telling = {selector: style for selector, style in styles.items() if _TELLING.search(style)}
    for element in tree.xpath("//body//*[@class or @id]") if telling else ():
        names = [f"#{element.get('id')}", *(f".{name}" for name in element.get("class", "").split())]
        if added := ";".join(telling[name] for name in names if name in telling):
            element.set("style", f"{element.get('style', '')};{added}")


def _read_formulas(tree: HtmlElement) -> None:
    for formula in tree.xpath("//math[not(ancestor::math)]"):
        latex = formula.get("alttext") or formula.findtext(".//annotation") or _as_latex(formula)
        if formula.get("display") != "block":
            formula.tail = read_formula(re.sub(r"^\{\\displaystyle (.*)\}$", r"\1", latex)) + (formula.tail or "")
        formula.drop_tree()
    for text in tree.xpath(r"//text()[contains(., '\(') or contains(., '\[') or contains(., '$$')]"):
        read = _TEX.sub(lambda formula: read_formula(formula[1]) if formula[1] else "", text)
        setattr(text.getparent(), "tail" if text.is_tail else "text", read)


def _as_latex(element: HtmlElement, depth: int = 0) -> str:
    parts = [_as_latex(part, depth + 1) for part in element] if depth < 20 else []
    if element.tag in _FORMULA_FORMS and len(parts) == 2:
        return _FORMULA_FORMS[element.tag].format(*parts)
    is_plain = element.tag in ("math", "mrow", "mi", "mn", "mo", "mtext", "mspace", "mstyle", "semantics")
    return ("" if is_plain else f"\\{element.tag}") + (element.text or "").strip() + "".join(parts)
