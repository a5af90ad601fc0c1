"""A cell's value as its number format shows it. Workbooks store 0.125 for "12.5%"."""

import datetime as dt
import re
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from functools import lru_cache

from factaudit.text.raised import superscript

_TOKEN = re.compile(r'"[^"]*"|\\.|[_*].|\[[^\]]*\]|general|[#0?][#0?,.]*(?:E[-+]0+| ?\?*/[?\d]+)?|\.[#0]+|.', re.I)
_CONDITION = re.compile(r"\[(<=?|>=?)(-?[\d.]+)\]")
_MONTHS = "January February March April May June July August September October November December"
_EXACT = Context(prec=400, rounding=ROUND_HALF_UP)


def shown(value: object, format: str) -> str:
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int | float):
        return _number(value, format) if abs(value) < 1e300 else ""
    if isinstance(value, dt.date | dt.time):
        return _moment(value, re.sub(r'"[^"]*"|\[[^\]]*\]|\\.|am/pm', "", format.lower()))
    if isinstance(value, dt.timedelta):
        minutes, seconds = divmod(round(value.total_seconds()), 60)
        return f"{minutes // 60}:{minutes % 60:02}" + f":{seconds:02}" * ("s" in format)
    return "" if value is None else str(value)


def _moment(value: dt.date | dt.time, format: str) -> str:
    """A date or time with the parts that the sheet shows. In digits it is YYYY-MM-DD, which is unambiguous."""
    parts = []
    if isinstance(value, dt.date) and re.search("[dy]|mmm", format):
        month = _MONTHS.split()[value.month - 1]
        if "d" in format and "y" in format and "mmm" not in format:
            parts.append(f"{value:%Y-%m-%d}")
        else:
            parts += (
                [str(value.day)] * ("d" in format) + [month] * ("m" in format) + [str(value.year)] * ("y" in format)
            )
    if isinstance(value, dt.datetime | dt.time) and re.search("[hs]", format):
        parts.append(f"{value:%H:%M:%S}" if "s" in format else f"{value:%H:%M}")
    return " ".join(parts) or value.isoformat().removesuffix("T00:00:00")


def _number(value: float, format: str) -> str:
    sections = _sections(format)
    if _CONDITION.search(format):
        tokens, signed = next((one for one in sections if _holds(one, value)), sections[-1]), True
    else:
        index = 1 if value < 0 and len(sections) > 1 else 2 if value == 0 and len(sections) > 2 else 0
        tokens = sections[index]
        signed = index != 1 or not re.search("[-−(▲△▼]", "".join(map(_literal, tokens)))  # red alone may mean minus
    amount = abs(Decimal(f"{value:.15g}")) * (100 if "%" in tokens else 1)
    places = [index for index, token in enumerate(tokens) if re.match(r"[#0?]|\.[#0]|general|@", token, re.I)]
    parts = list(map(_literal, tokens))
    if places and tokens[places[0]].strip("?"):
        # Digits in several groups are a code or a telephone number.
        parts[places[0] : places[-1] + 1] = [_digits(amount, tokens[places[0]] if len(places) == 1 else "general")]
    text = "".join(part for part in parts if part.strip("?")).strip()
    return "-" + text if value < 0 and signed and text else text


@lru_cache(maxsize=1024)
def _sections(format: str) -> list[list[str]]:
    """For positive numbers, negative ones and zero."""
    sections: list[list[str]] = [[]]
    for token in _TOKEN.findall(format or "General"):
        if token == ";":
            sections.append([])
        else:
            sections[-1].append(token)
    return [sections[0], *(section for section in sections[1:3] if "@" not in section)]


def _holds(tokens: list[str], value: float) -> bool:
    if not (condition := _CONDITION.search("".join(tokens))):
        return True
    sign, bound = condition[1], float(condition[2])
    return ("=" in sign and value == bound) or (value < bound if "<" in sign else value > bound)


def _literal(token: str) -> str:
    if token.startswith("["):
        return token[2:-1].partition("-")[0] if token.startswith("[$") else ""
    return "" if token[0] in "_*" else token.strip('"').removeprefix("\\")


def _digits(amount: Decimal, form: str) -> str:
    if form.lower() in ("general", "@"):
        return f"{amount.normalize():f}"
    if "/" in form:
        whole, part = divmod(Fraction(amount).limit_denominator(10 ** len(form.partition("/")[2]) - 1), 1)
        return " ".join(str(piece) for piece in (whole, part) if piece) or "0"
    digits, _, exponent = form.upper().partition("E")
    whole_part, _, decimals = digits.replace(",", "").partition(".")
    if exponent:
        mantissa, _, power = f"{float(amount):.{len(decimals)}e}".partition("e")
        return f"{mantissa} × 10{superscript(str(int(power)))}"
    amount = amount.scaleb(-3 * (len(digits) - len(digits.rstrip(","))))  # each closing comma drops three digits
    amount = amount.quantize(Decimal(1).scaleb(-min(len(decimals), 30)), context=_EXACT)
    before, _, after = (f"{amount:,f}" if "," in digits.rstrip(",") else f"{amount:f}").partition(".")
    after = after.rstrip("0").ljust(decimals.count("0"), "0")
    return before.zfill(whole_part.count("0")) + f".{after}" * bool(after)
