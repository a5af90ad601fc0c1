"""How a Word file's characters look: hidden, struck out, raised, in the Symbol font, or set as a formula."""

from lxml.etree import _Element

_UNSEEN = ("vanish", "strike", "dstrike")
_FORMULA_FORMS = {"f": "\\frac{{{}}}{{{}}}", "sSup": "{}^{{{}}}", "sSub": "{}_{{{}}}"}
_PLAIN_MATH = ("oMath", "r", "t", "e", "num", "den", "sup", "sub", "ins")

Look = dict[str, str]
"""A run's properties, by name."""


class Styles:
    def __init__(self, part: _Element | None) -> None:
        self._styles = {attribute(style, "styleId"): style for style in ([] if part is None else part)}
        self._looks: dict[str | None, Look] = {None: {}}

    def look_of(self, run: _Element) -> Look:
        paragraph = next(run.iterancestors("{*}p"), run)
        inherited = self._style_look(attribute(paragraph.find("{*}pPr/{*}pStyle"), "val"))
        own = _properties(run)
        if own.get("color", "").upper() == "FFFFFF" and _is_on_white(paragraph):
            own["vanish"] = "1"
        return inherited | self._style_look(own.get("rStyle")) | own

    def _style_look(self, name: str | None) -> Look:
        if name not in self._looks:
            self._looks[name] = {}  # a style may be based on itself
            if (style := self._styles.get(name)) is not None:
                self._looks[name] = self._style_look(attribute(style.find("{*}basedOn"), "val")) | _properties(style)
        return self._looks[name]


def is_unseen(look: Look) -> bool:
    return any(look.get(name, "0") not in ("0", "false", "off") for name in _UNSEEN)


def as_latex(element: _Element) -> str:
    """A Word formula as rough LaTeX: enough to tell a plain quantity from anything else."""
    tag = name_of(element)
    parts = [as_latex(part) for part in element if not name_of(part).endswith("Pr") and name_of(part) != "del"]
    if tag in _FORMULA_FORMS and len(parts) == 2:
        return _FORMULA_FORMS[tag].format(*parts)
    return ("" if tag in _PLAIN_MATH else f"\\{tag}") + (element.text or "" if tag == "t" else "") + "".join(parts)


def name_of(element: _Element) -> str:
    """Without the namespace, which differs between Word's strict and usual formats."""
    return str(element.tag).rpartition("}")[2]


def attribute(element: _Element | None, name: str) -> str | None:
    attributes = element.items() if element is not None else []
    return next((value for key, value in attributes if key.rpartition("}")[2] == name), None)


def _is_on_white(paragraph: _Element) -> bool:
    """Whether white text is invisible here. A style, a cell, a text box or the page may give it a background."""
    grounds = paragraph.iter("{*}shd", "{*}highlight", "{*}pStyle")
    is_plain_page = paragraph.getroottree().getroot().find("{*}background") is None
    return name_of(paragraph.getparent()) == "body" and is_plain_page and next(grounds, None) is None


def _properties(element: _Element) -> Look:
    found = element.iterfind("{*}rPr/*")
    return {name_of(one): attribute(one, "val") or attribute(one, "ascii") or "1" for one in found}
