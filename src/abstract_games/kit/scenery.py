"""Turning a game's board, fields and look into the plain data that is drawn."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache, lru_cache
from itertools import pairwise
from typing import Any, Generic, TypeVar

from abstract_games.compiler.bits import indices
from abstract_games.core.player import PLAYERS, Player
from abstract_games.core.wording import listed, quoted
from abstract_games.kit import events
from abstract_games.kit.boards import Pits, Points
from abstract_games.kit.cells import Cells
from abstract_games.kit.events import Contents, Piece
from abstract_games.kit.fields import Field
from abstract_games.kit.grids import Grid, HexGrid
from abstract_games.kit.kinds import cased, kind_of, label_of, letters_of, several
from abstract_games.kit.layout import Layout, is_mine, owner_of
from abstract_games.kit.look import Region
from abstract_games.kit.notation import name_for
from abstract_games.kit.piles import Counts, Stacks
from abstract_games.kit.position import Position, partner_of
from abstract_games.kit.walls import Wall, Walls
from abstract_games.render.look import Figure, Look
from abstract_games.render.scene import COUNTED, Area, Form, Plan, Point, Scene, Token, Traces

P = TypeVar("P", bound=Position)

_FORMS: dict[type, Form] = {HexGrid: "hexagons", Grid: "squares", Points: "points", Pits: "pits"}
_PILED = (Counts, Stacks, Walls)
"""The fields, other than sets of pieces, that lie on the board. The lowest come first."""
_NEUTRAL = {"seed": "", "level": "#f6f3ec", "wall": "#f7d488"}
_GREY = "#9a948c"
_MOST_KINDS_COUNTED = 3


class Scenery(Generic[P]):
    """:param has_own_pieces: whether the game says itself which kinds of piece it has."""

    def __init__(self, layout: Layout[P], start: P, look: Look, has_own_pieces: bool) -> None:
        self._layout, self._look = layout, look
        self._piled = [it for kind in _PILED for it in layout.other_fields if it.kind is kind]
        self._kinds = {name: kind_of(name, look) for name in layout.letters}
        self._kinds |= {field.name: self._piled_kind(field) for field in self._piled}
        self._letters = {
            self._kinds[name]: both for name, both in letters_of([*layout.letters], look).items()
        }
        self._listed = [it for it in layout.other_fields if label_of(it.name) not in look.hidden]
        self.token = cache(self._token)
        self._tokens = lru_cache(maxsize=1024)(lambda pile: tuple(map(self.token, pile)))
        self._piece = cache(self._piece_of)
        self._names = {
            side: [layout.site(name, side) for name in layout.board.names]
            for side in (*PLAYERS, None)
        }
        self.plan = self._plan(start)
        self._places = {*self.plan.places, *self.plan.walls}
        self._check(has_own_pieces)

    def _piled_kind(self, field: Field[Any]) -> str:
        return {Stacks: self._look.piece, Walls: "wall"}.get(field.kind) or kind_of(
            field.name, self._look
        )

    def _check(self, has_own_pieces: bool) -> None:
        look, fields = self._look, [label_of(field.name) for field in self._layout.fields]
        if not has_own_pieces:
            _known("Look.figures", look.figures, "kind of piece", self._kinds.values())
        _known("Look.hidden", look.hidden, "field", fields)
        for place in (place for places in look.trays.values() for place in places):
            if place in self._places:
                raise ValueError(f"Look.trays has {quoted(place)}, which names another place too")
            self._places.add(place)

    def _plan(self, start: P) -> Plan:
        board = self._layout.board
        form: Form = next((form for kind, form in _FORMS.items() if isinstance(board, kind)), "row")
        places = {cell.name: board._places[cell.index] for cell in board.all}
        if isinstance(board, Pits):
            places = _facing(board)
        links = [(one.name, other.name) for line in board._lines for one, other in pairwise(line)]
        fields = (getattr(start, it.name) for it in self._piled if it.kind is Walls)
        walls = {wall.name: _parted(wall) for each in fields for wall in each.everywhere}
        key = {player: [*map(self.token, self._owned_by(player))] for player in PLAYERS}
        columns = _columns(board) if isinstance(board, Grid) else {}
        return Plan(form, places, columns, links, walls, self._look, key)

    def _owned_by(self, player: Player) -> Iterable[Piece]:
        pieces = [self._piece(name, player) for name in self._layout.letters]
        pieces += [(player, self._look.piece) for it in self._piled if it.kind is Stacks]
        return dict.fromkeys(piece for piece in pieces if piece[0] is player)

    def _figure(self, kind: str) -> Figure:
        return self._look.figures.get(kind) or Figure()

    def _piece_of(self, name: str, mover: Player) -> Piece:
        kind = self._kinds[name]
        return owner_of(name, mover) or self._figure(kind).owner, kind

    def _token(self, piece: Piece) -> Token:
        owner, kind = piece
        figure, look = self._figure(kind), self._look

        def own(choice: str | tuple[str, str]) -> str:
            return choice[owner is Player.SECOND] if isinstance(choice, tuple) else choice

        shape = own(figure.shape or look.shape)
        if figure.shape is None:
            shape = self._piled_shape(kind) or (shape if owner else "disc")
        plain = "" if shape in COUNTED else ("x", "o") if kind == look.piece else kind[:1]
        letter = own(self._letters.get(kind) or cased(figure.letter or plain, for_both=bool(owner)))
        colour = own(look.colours) if owner and shape != "seed" else _NEUTRAL.get(shape, _GREY)
        glyph = letter.upper() if self._needs_letter(piece, shape) else own(figure.glyph)
        paint = own(figure.colour or colour)
        return Token(owner, shape, letter, glyph, paint, figure.size, figure.hollow)

    def _needs_letter(self, piece: Piece, shape: str) -> bool:
        """Of a player's kinds, or nobody's, any but the first needs one if it has no drawing."""
        (owner, kind), figure = piece, self._figure(piece[1])
        if shape in _NEUTRAL or figure != Figure(letter=figure.letter, owner=figure.owner):
            return False
        names = (
            it for it in self._layout.letters if self._piece(it, owner or Player.FIRST)[0] is owner
        )
        alike = map(self._kinds.get, names)
        return kind not in (self._look.piece, next(alike, None))

    def _piled_shape(self, kind: str) -> str | None:
        """Counts of nobody's are levels if there are pieces to stand on them."""
        for field in self._piled:
            if self._kinds[field.name] == kind and field.kind is not Stacks:
                is_ground = self._layout.letters and not partner_of(field.name)
                return "wall" if field.kind is Walls else "level" if is_ground else "seed"
        return None

    def contents(self, position: P) -> dict[str, list[Piece]]:
        """The pieces on each place that has any, bottom first."""
        found: dict[str, list[Piece]] = {}
        mover, layout = position.mover, self._layout
        for name in (field.name for field in self._piled):
            value, piece = getattr(position, name), self._piece(name, mover)
            side = owner_of(name, mover)
            for place in value.occupied if isinstance(value, Stacks | Counts) else value:
                if isinstance(value, Stacks):
                    pile = [(mover if mine else mover.opponent, piece[1]) for mine in value[place]]
                else:
                    pile = [piece] * (value[place] if isinstance(value, Counts) else 1)  # type: ignore[list-item]
                found.setdefault(layout.site(place.name, side), []).extend(pile)
        for name in layout.letters:
            piece, names = self._piece(name, mover), self._names[owner_of(name, mover)]
            for index in indices(getattr(position, name)._bits):
                found.setdefault(names[index], []).append(piece)
        return found

    def scene(
        self,
        contents: Contents,
        regions: Iterable[Region],
        won: Cells,
        captions: Mapping[Player | None, Iterable[str]],
        status: str,
    ) -> Scene:
        """From what the game's hooks give for one position."""
        if strays := contents.keys() - self._places:
            raise ValueError(
                f"there is a piece on {quoted(min(strays))}, which is neither a cell nor a place in"
                " one of the look's trays"
            )
        if not isinstance(won, Cells):
            raise TypeError(f"marked_win() must return kit.Cells, not {quoted(won)}")
        words = {by: it if isinstance(it, str) else ", ".join(it) for by, it in captions.items()}
        areas = tuple(self._areas(regions))
        owners = {area.owner for area in areas if area.style == "claimed"}
        has_lines = any(words[it] or self.plan.key[it] or it in owners for it in PLAYERS)
        return Scene(
            piles={at: self._tokens(tuple(pile)) for at, pile in contents.items() if pile},
            areas=areas,
            winning=self._sites(won),
            holdings={player: words[player] or "playing" for player in PLAYERS if has_lines},
            facts=words[None],
            status=status,
        )

    def _sites(self, cells: Cells, owner: Player | None = None) -> tuple[str, ...]:
        """The cells' names in the picture. Where each player has a side, nobody's are on both."""
        own, sides = self._layout.board._own(cells), [owner] if owner else PLAYERS
        return tuple(dict.fromkeys(self._names[by][at] for by in sides for at in indices(own)))

    def _areas(self, regions: Iterable[Region]) -> Iterator[Area]:
        for region in regions:
            if not isinstance(region, Region):
                raise TypeError(f"marked_regions() must yield kit.Region, not {quoted(region)}")
            owner, colour = region.owner, region.colour
            if owner:
                colour = colour or self._look.colours[owner is Player.SECOND]
            if region.cells:
                yield Area(self._sites(region.cells, owner), region.style, colour, owner)

    def holdings(self, position: P, player: Player) -> Iterator[str]:
        """A player's pieces on the board, counted, and their other fields."""
        mover, board = position.mover, self._layout.board
        counts = {
            self._kinds[name]: len(getattr(position, name))
            for name in self._layout.letters
            if self._piece(name, mover)[0] is player and label_of(name) not in self._look.hidden
        }
        if len(counts) > _MOST_KINDS_COUNTED:
            counts = {"piece": sum(counts.values())}
        yield from (several(count, kind) for kind, count in counts.items())
        for field in self._listed:
            value = getattr(position, name_for(field, player, mover))
            if field.kind is Stacks:
                yield several(value.count(mine=player is mover), self._look.piece)
            elif field.kind is Counts and is_mine(field.name):
                yield several(value.total(), self._kinds[field.name])
                if isinstance(board, Pits):
                    yield f"{value[board.store]} of them stored"
            elif is_mine(field.name) and field.kind is not Walls:
                yield f"{field.label} {field.write(value, mover)}"

    def shared_facts(self, position: P) -> Iterator[str]:
        """The fields that are not on the board, one player's, or told by :meth:`turn`."""
        for field in self._listed:
            value = getattr(position, field.name)
            is_told = partner_of(field.name) or field.kind in (*_PILED, bool)
            if not is_told and value != self._layout.board.none:
                yield f"{field.label}: {field.write(value, position.mover)}"

    def turn(self, position: P) -> str:
        """Whose move it is, with each truth value of the position that holds."""
        shared = (field for field in self._listed if partner_of(field.name) is None)
        flags = [field.label for field in shared if getattr(position, field.name) is True]
        return f"{position.mover} to move" + (f" ({', '.join(flags)})" if flags else "")

    @staticmethod
    def traces(happened: Sequence[object]) -> Traces:
        found = Traces()
        for event in happened:
            match event:
                case events.Placed():
                    found.placed[event.cell] = found.placed.get(event.cell, 0) + event.count
                case events.Changed():
                    found.changed.append(event.cell)
                case events.Removed():
                    found.removed.append(event.cell)
                case events.Moved():
                    found.moved.append((event.source, event.target))
        return found


def _known(what: str, names: Iterable[str], noun: str, known: Iterable[str]) -> None:
    known = list(dict.fromkeys(known))
    for name in names:
        if name not in known:
            choices = f"use {listed(map(quoted, known), 'or')}" if known else "the game has none"
            raise ValueError(f"{what} names {quoted(name)}, which is no {noun}: {choices}")


def _columns(board: Grid) -> dict[str, list[str]]:
    return {it: [cell.name for cell in board.file(file)] for file, it in enumerate(board.letters)}


def _facing(board: Pits) -> dict[str, Point]:
    """Player 1's side at the bottom, and player 2's turned round to face it."""
    pits = len(board.pits)
    return {
        f"{player.value}{name}": (side * (at - (pits - 1) / 2), side * 0.75 * (at < pits))
        for player, side in zip(PLAYERS, (1, -1), strict=True)
        for at, name in enumerate(board.names)
    }


def _parted(wall: Wall) -> list[tuple[Point, Point]]:
    board = wall._board
    along, over = (1, board.files) if wall.is_horizontal else (board.files, 1)
    near = (wall.cell.index + along * step for step in range(wall.length))
    return [(board._places[index], board._places[index + over]) for index in near]
