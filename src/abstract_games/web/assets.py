"""The page's files, as the server, the widget and a published site take them."""

from html import escape
from pathlib import Path
from string import Template

from abstract_games.records.replay.assets import script, style

STATIC = Path(__file__).with_name("static")
POLICY = (
    "default-src 'none'; script-src 'self'; connect-src 'self'; style-src 'self' 'unsafe-inline';"
    " img-src data:; base-uri 'none'"
)


def page_files(entry: str) -> dict[str, str]:
    """The page by the names of its files. ``entry`` is the script that chooses the transport."""
    page = Template((STATIC / "page.html").read_text(encoding="utf-8"))
    return {
        "index.html": page.substitute(policy=escape(POLICY)),
        "page.css": style(STATIC / "page.css"),
        "page.js": script(STATIC / entry),
    }
