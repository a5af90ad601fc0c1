"""A model's sum, worked out by code from numbers that its quotes give."""

import ast
import math
import operator
import re
from collections.abc import Callable, Collection
from dataclasses import dataclass, replace

from factaudit.llm_verifier.reply import Unproven
from factaudit.text.figures import Figure, agrees
from factaudit.text.rewriting import plain_number

_OPERATORS: dict[type, Callable[[float, float], float]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
}
_CONSTANTS = (1, 2, 7, 10, 12, 24, 52, 60, 100, 365, 1000)
"""What a sum may use without a quote, once: a whole, a half, the days of a week, percent, and so on."""
_SCALES = (1, 1e3, 1e4, 1e6, 1e8, 1e9)
_LONGEST = 300


@dataclass(frozen=True)
class Result:
    expression: str
    value: float

    def as_in(self, figure: Figure) -> float | None:
        """The result in the figure's scale, if it gives that figure. A share is a percentage, and a sign is a word."""
        for scale in (1, 100) if figure.kind in ("percent", "points") or figure.unit == "cent" else _SCALES:
            value = math.copysign(self.value * scale, figure.value)
            is_near = figure.bound not in ("over", "under") or 0.5 <= value / (figure.value or 1) <= 2
            if is_near and agrees(figure, replace(figure, value=value, bound="exact", upper=None)):
                return value
        return None

    def working(self, figure: Figure) -> str:
        is_share = figure.kind == "percent"
        value = math.copysign(self.as_in(figure) or 0, self.value) if is_share else self.value
        return f"{self.expression} = {plain_number(round(value, 1) if is_share else value)}{'%' * is_share}"


def work_out(written: str, quoted: Collection[float]) -> Result:
    """Whatever follows an equals sign is the model's own result, and is ignored."""
    expression = (
        re.sub(r"(?<=\d),(?=\d{3})", "", written.partition("=")[0]).translate(str.maketrans("×÷−", "*/-")).strip()
    )
    operands: list[float] = []
    try:
        value = _value_of(ast.parse(expression[: _LONGEST + 1], mode="eval").body, operands)
    except (SyntaxError, ValueError, ArithmeticError, RecursionError):
        value = math.nan
    if not math.isfinite(value) or len(expression) > _LONGEST:
        raise Unproven(f"“{written}” is no sum of plain numbers, + - * / and brackets")
    foreign = [operand for operand in operands if not _is_among(operand, quoted)]
    # Percent and a scale word may stand beside one other constant.
    constants = [operand for operand in foreign if operand not in (100, 1e6, 1e9)]
    if unknown := [operand for operand in constants if operand not in _CONSTANTS] or constants[1:]:
        raise Unproven(f"{plain_number(unknown[0])} in “{written}” stands in none of your quotes")
    if len(foreign) == len(operands):
        raise Unproven(f"“{written}” uses no number from your quotes")
    return Result(expression, value)


def _value_of(node: ast.expr, operands: list[float]) -> float:
    match node:
        case ast.Constant(value=int() | float() as number):
            operands.append(float(number))
            return float(number)
        case ast.UnaryOp(op=ast.USub()):
            return -_value_of(node.operand, operands)
        case ast.BinOp() if type(node.op) in _OPERATORS:
            return _OPERATORS[type(node.op)](_value_of(node.left, operands), _value_of(node.right, operands))
    raise ValueError(node)


def _is_among(operand: float, quoted: Collection[float]) -> bool:
    """4.2 may stand for 4.2 million, and 0.15 for 15%."""
    return any(math.isclose(operand * scale, abs(number)) for number in quoted for scale in (*_SCALES, 100))
