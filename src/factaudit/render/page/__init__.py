"""The report page. Written as a file it loads nothing; the web app extends the same templates."""

import base64
import hashlib
from collections.abc import Sequence
from functools import cache
from importlib.resources import files

from jinja2 import ChoiceLoader, Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from factaudit.render import wording
from factaudit.render.inert import visible, web_address
from factaudit.render.page.view import ReportView
from factaudit.report import Report
from factaudit.report.assessments import factor_level


def write(reports: Sequence[Report]) -> str:
    (report,) = reports
    style, script = asset("base.css") + asset("report.css"), asset("report.js")
    policy = f"default-src 'none'; base-uri 'none'; img-src data:; style-src {_hash(style)}; script-src {_hash(script)}"
    template = environment().get_template("standalone.html")
    return template.render(view=ReportView(report), style=Markup(style), script=Markup(script), policy=policy)


@cache
def environment(*packages: str) -> Environment:
    """The page's templates, and those in the `templates` folder of further packages."""
    templates = Environment(
        loader=ChoiceLoader([PackageLoader(package) for package in (*packages, __name__)]),
        autoescape=True,
        finalize=lambda value: visible(value) if type(value) is str else value,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    templates.globals["wording"] = wording
    templates.filters |= {
        "web_address": web_address,
        "factor_level": factor_level,
        "badge": wording.badge,
        "percent": "{:.0%}".format,
        "day": lambda date: f"{date.day} {date:%B %Y}",
    }
    return templates


def asset(name: str) -> str:
    return (files(__name__) / "assets" / name).read_text(encoding="utf-8")


def _hash(content: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(content.encode()).digest()).decode()}'"
