"""Text in the Symbol font, which draws a minus or a Greek letter for the code of another character."""

_DRAWN = {
    **dict(zip("abcdefghiklmnopqrstuwxyz", "αβχδεφγηικλµνοπθρστυωξψζ", strict=True)),
    **dict(zip("DFGLPQSWXY", "ΔΦΓΛΠΘΣΩΞΨ", strict=True)),
    **dict(zip("-\xa2\xa3\xa5\xae\xb3\xb4\xb7\xb8\xb9\xbb\xd6\xd7", "−′≤∞→≥×•÷≠≈√·", strict=True)),
}
_PRIVATE = range(0xF020, 0xF100)  # where Word and many PDFs put the font's codes
_FROM_PRIVATE = {code: _DRAWN.get(chr(code - 0xF000), chr(code - 0xF000)) for code in _PRIVATE}
_FROM_ANY = _FROM_PRIVATE | {ord(code): drawn for code, drawn in _DRAWN.items()}


def from_symbol_font(text: str) -> str:
    return text.translate(_FROM_ANY)


def from_private_codes(text: str) -> str:
    """Translate only the private-use codes, for text whose other characters are right already."""
    return text.translate(_FROM_PRIVATE)
