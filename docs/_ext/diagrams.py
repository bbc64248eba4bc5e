"""Directives whose content the library itself works out while the manual is built."""

from html import escape
from typing import Any, ClassVar, get_args

from docutils import nodes
from docutils.parsers.rst import directives
from sphinx.util.docutils import SphinxDirective

import abstract_games as ag
from abstract_games.render import svg
from abstract_games.render.look import Look, Shape
from abstract_games.render.scene import COUNTED, Token
from abstract_games.render.shapes import figure
from abstract_games.testing import LAWS


class Diagram(SphinxDirective):  # type: ignore[misc]
    """A position, given as ``GAME RULES``. With a move, what it does; or why one is refused."""

    required_arguments = 2
    has_content = True
    option_spec: ClassVar = dict.fromkeys(("position", "move", "refused"), directives.unchanged)

    def run(self) -> list[Any]:
        game: Any = ag.load(*self.arguments)
        state = game.parse_state(self.options["position"])
        panels = [(state.svg(), f"<code>{escape(self.options['position'])}</code>")]
        if text := self.options.get("move"):
            panels.append((state.svg(game.parse_move(text)), f"after <code>{escape(text)}</code>"))
        pictures = "".join(f"<div>{picture}<p>{words}</p></div>" for picture, words in panels)
        whole = nodes.container(classes=["diagram"])
        whole += nodes.raw("", f'<div class="panels">{pictures}</div>', format="html")
        whole += self.parse_content_to_nodes()
        if text := self.options.get("refused"):
            whole += self.parse_text_to_nodes(
                f"`{text}` is refused: *{refusal(game, state, text)}*."
            )
        return [whole]


def refusal(game: ag.Game[Any], state: ag.State[Any], text: str) -> str:
    try:
        state.apply(game.parse_move(text))
    except ag.IllegalMoveError as error:
        return str(error)
    raise ValueError(f"the manual says that {text} is refused in {state!r}, but it is legal")


class Rules(SphinxDirective):  # type: ignore[misc]
    """A game's rules, in the words that it tells its players."""

    required_arguments = 1

    def run(self) -> Any:
        return [nodes.paragraph(text=each) for each in ag.load(self.arguments[0]).describe()]


class Laws(SphinxDirective):  # type: ignore[misc]
    """The table of laws, in the words that a violation quotes."""

    def run(self) -> Any:
        rows = "\n".join(f"| `{name}` | {statement} |" for name, statement in LAWS.items())
        return self.parse_text_to_nodes(f"| Law | Statement |\n|---|---|\n{rows}")


class Shapes(SphinxDirective):  # type: ignore[misc]
    """Each shape of piece in both of the default colours, over its name."""

    def run(self) -> list[Any]:
        names, parts = [it for it in get_args(Shape) if it not in COUNTED], []
        for number, name in enumerate(names):
            row, column = divmod(number, 4)
            x, y = 70 + 120 * column, 38 + 80 * row
            for shift, colour in zip((-24, 24), Look().colours, strict=True):
                parts.append(svg.placed(figure(Token(None, name, "", "", colour)), (x + shift, y)))
            parts.append(svg.label(x, y + 40, name))
        picture = svg.document(500, y + 56, "The shapes of pieces", parts)
        return [nodes.raw("", f'<div class="diagram">{picture}</div>', format="html")]


def setup(app: Any) -> dict[str, bool]:
    app.add_directive("diagram", Diagram)
    app.add_directive("rules", Rules)
    app.add_directive("shapes", Shapes)
    app.add_directive("laws", Laws)
    return {"parallel_read_safe": True}
