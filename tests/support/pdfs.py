"""Small PDFs whose every line stands where a test puts it."""

from typing import NamedTuple


class Text(NamedTuple):
    x: float
    y: float
    words: str
    size: float = 10
    url: str | None = None
    state: str = ""
    """Operators that come before it, such as a colour."""


def column(x, top, lines):
    """Lines set one under the other. An empty one leaves a gap."""
    return [Text(x, top - 12 * number, line) for number, line in enumerate(lines) if line]


def make_pdf(*pages, before="", rotate=0, annotation=None):
    """Each page is a list of `Text`, or None for a page that is one picture. `before` is drawn first on each."""
    font = "<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Courier/Encoding/WinAnsiEncoding>>>>>>"
    kids = " ".join(f"{3 + 2 * number} 0 R" for number in range(len(pages)))
    extra = f"{3 + 2 * len(pages)} 0 R" if annotation else ""
    form = f"/AcroForm<</Fields[{extra}]>>" if annotation and "/Widget" in annotation else ""
    objects = [f"<</Type/Catalog/Pages 2 0 R{form}>>", f"<</Type/Pages/Count {len(pages)}/Kids[{kids}]>>"]
    for texts in pages:
        drawing = "595 0 0 842 0 0 cm BI /W 1 /H 1 /CS /G /BPC 8 ID x EI" if texts is None else before
        drawing += "".join(
            f" q BT {text.state} /F {text.size} Tf {text.x} {text.y} Td <{text.words.encode('cp1252').hex()}> Tj ET Q\n"
            for text in texts or []
        )
        links = "".join(_link(text) for text in texts or [] if text.url) + extra
        page = f"/Parent 2 0 R/MediaBox[0 0 595 842]/Resources{font}/Annots[{links}]/Contents {len(objects) + 2} 0 R"
        objects += [f"<</Type/Page/Rotate {rotate}{page}>>", f"<</Length {len(drawing)}>>stream\n{drawing}\nendstream"]
    objects += [annotation] if annotation else []
    file, places = "%PDF-1.7\n", []
    for number, content in enumerate(objects, 1):
        places.append(f"{len(file):010} 00000 n \n")
        file += f"{number} 0 obj\n{content}\nendobj\n"
    size = len(objects) + 1
    table = f"xref\n0 {size}\n{0:010} 65535 f \n{''.join(places)}"
    return f"{file}{table}trailer<</Root 1 0 R/Size {size}>>\nstartxref\n{len(file)}\n%%EOF\n".encode()


def _link(text):
    right = text.x + 0.6 * text.size * len(text.words)
    return f"<</Subtype/Link/Rect[{text.x} {text.y - 3} {right} {text.y + text.size}]/A<</S/URI/URI({text.url})>>>>"
