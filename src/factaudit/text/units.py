"""Units by their language-neutral names, and how they convert."""

_DAY = 86_400.0
_YEAR = 365.25 * _DAY

_SIZES: dict[str, dict[str, float]] = {
    "length": {"mm": 0.001, "cm": 0.01, "m": 1, "km": 1000, "inch": 0.0254, "foot": 0.3048, "yard": 0.9144}
    | {"mile": 1609.344, "nautical_mile": 1852},
    "area": {"m2": 1, "hectare": 1e4, "km2": 1e6, "ft2": 0.092903, "acre": 4046.856, "mile2": 2_589_988, "mu": 666.667},
    "volume": {"ml": 0.001, "litre": 1, "m3": 1000, "gallon": 3.785412, "barrel": 158.987},
    "mass": {"mg": 1e-6, "g": 0.001, "kg": 1, "tonne": 1000, "ounce": 0.0283495, "lb": 0.453592, "jin": 0.5},
    "time": {"second": 1, "minute": 60, "hour": 3600, "day": _DAY, "week": 7 * _DAY, "month": _YEAR / 12}
    | {"year": _YEAR, "decade": 10 * _YEAR, "century": 100 * _YEAR},
    "speed": {"km/h": 1, "mph": 1.609344, "m/s": 3.6, "knot": 1.852},
    "power": {"W": 1, "kW": 1e3, "MW": 1e6, "GW": 1e9},
    "energy": {"kWh": 1, "MWh": 1e3, "GWh": 1e6, "TWh": 1e9},
    "data": {"kB": 1e3, "MB": 1e6, "GB": 1e9, "TB": 1e12},
    "temperature": {"celsius": 1, "fahrenheit": 5 / 9},
    "share": {"percent": 1, "permille": 0.1, "tenth": 10, "point": 1, "basis_point": 0.01},
}
_ZEROS = {"fahrenheit": 32.0}
_DIMENSIONS = {unit: dimension for dimension, sizes in _SIZES.items() for unit in sizes}


def dimension(unit: str | None) -> str | None:
    """What the unit measures. One that converts to no other, such as a currency, is a dimension of its own."""
    return _DIMENSIONS.get(unit or "", unit)


def ratio(unit: str | None, other: str | None) -> float:
    """How many of `other` make one `unit`, of the same dimension."""
    if unit is None or other is None or unit == other:
        return 1.0
    sizes = _SIZES[_DIMENSIONS[unit]]
    return sizes[unit] / sizes[other]


def convert(value: float, unit: str | None, other: str | None) -> float:
    return (value - _ZEROS.get(unit or "", 0)) * ratio(unit, other) + _ZEROS.get(other or "", 0)
