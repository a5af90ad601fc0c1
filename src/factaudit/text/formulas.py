"""A formula inside a sentence: a quantity is kept, and anything else becomes a gap."""

import re

from factaudit.text.raised import SUPERSCRIPTS, superscript

GAP = "…"
"""Stands for what a reader sees but a checker cannot read, so that the words around it do not run together."""

_SIGNS = {
    "times": "×", "cdot": "×", "approx": "≈", "sim": "~", "le": "≤", "leq": "≤", "ge": "≥", "geq": "≥", "pm": "±",
    "mu": "µ", "%": "%", "$": "$", ",": " ", ";": " ", " ": " ", "!": "",
}  # fmt: skip
_QUANTITY = re.compile(
    rf"(?:[^\W\d]{{1,2}}[²]? ?)?(?:[=<>≈≤≥~] ?)?[-−$£€]?\.?\d[\d{SUPERSCRIPTS}.,×±/% ]*(?:[^\W\d]|[/° ]){{0,20}}"
    r"|[^\W\d]\w{0,7}"
)


def read_formula(latex: str) -> str:
    text = re.sub(r"\^\{?\\circ\}?", "°", latex.replace("{,}", ","))
    text = re.sub(r"\\(?:text|mathrm|mathbf)\{([^{}]*)\}", r"\1", text)
    text = re.sub(r"(\d?)\\[dt]?frac\{(\d+)\}\{(\d+)\}", lambda part: f"{part[1]} {part[2]}/{part[3]}", text)
    text = re.sub(r"\^(?:\{([-−]?\d+)\}|(\d))", lambda power: superscript(power[1] or power[2]), text)
    text = re.sub(r"(?<=[A-Z])_\{?(\d)\}?", r"\1", text)
    text = re.sub(r"\\([a-z]+|.)", lambda command: _SIGNS.get(command[1], command[0]), text)
    text = " ".join(text.split())
    return text if _QUANTITY.fullmatch(text) else GAP
