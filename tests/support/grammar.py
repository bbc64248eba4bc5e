"""Random rules for the compiler: from what it takes, and sometimes from just outside that."""

import re
import textwrap

from hypothesis import strategies as st

NAMES = {
    "int": ("n", "m"),
    "bool": ("t",),
    "cells": ("s",),
    "cell": ("c",),
    "maybe": ("o",),
    "triple": ("q",),
    "record": ("r",),
    "enum": ("e",),
}
FIRST = """\
n, m, t, s, c, o = a, b, a > 0, p.mine, cell, None
q, r, e = (1, a, 2), Span(a), Colour.RED
"""
REST = "m, t, len(s), s.first().index if s else -1, c.index, -1 if o is None else o.index"
LAST = f"return (@int, {REST}, *q, r.low, r.high, e.value)"

LEAVES = {
    "int": "n; m; a; b; 0; 1; 2; -3; 7; 64; c.index; p.score; len(s); r.low; q[1]",
    "bool": "t; True; False; a < 3; c in s; n == m",
    "cells": "s; p.mine; p.theirs; p.empty; board.none; board.all; c; board.rank(0)",
    "cell": "c; cell; board[1]",
    "maybe": "o; None; c",
    "triple": "q; (n, m, 3); ROWS[1]",
    "record": "r; Span(n, m); Man(m); Bag(3)",
    "enum": "e; Colour.GREEN",
    "items": "q; TABLE; range(3); [n, m]; ()",
    "step": "kit.NORTH; kit.WEST; kit.SOUTH_EAST; kit.Direction(2, -1)",
    "any": "None; n; t; e; q; r; s; 'east'; [n, m]; Mood.WILD",
}

INSIDE = {
    "int": """
        (@int + @int); (@int - @int); (@int * @int); (@int // @int); (@int % @int); (@int % 5)
        (@int & @int); (@int | @int); (@int ^ @int); (@int >> @int); (@int << @int % 70)
        (@int ** 2)
        (@int >> 2); (@int << 3); (@int // 4); (@int & 6); (-@int); (~@int); (+@bool)
        (@bool + @bool)
        (@int if @bool else @int); (@int or @int); (@int and @int); (@bool or @int); (@bool * @int)
        abs(@int); min(@int, @int); max(@int, @int, @int); divmod(@int, @int)[1]; int(@bool)
        (@int).bit_count(); (@int).bit_length(); ag.count_bits(@int); TABLE[@int]; TABLE[@int % 8]
        TRUTHS[@int % 5]; ROWS[@int % 3][@int]; ROWS[@bool][1]; len(RAGGED[@int]); @triple[@int]
        @triple[-1]; @triple.count(@int); @triple.index(@int); TABLE.index(@int); len(WORDS[@int])
        sum(@items); sum(@items, @int); max(@items); min(@items, default=@int); next(evens(@int), 9)
        max(@items, key=lambda x: @int - x % 3); next(x for x in @items if x > @int)
        next((x for x in @items if @bool), @int); len(@cells); @cell.index; @maybe.index
        (@maybe or @cell).index; @record.low; @record.high; @record.size(); (Man(@int) + @int)
        len(Bag(@int)); Bag(@int, @int)[@int]; @enum.value; len(@enum.name); ord(@cell.name[0])
        (Mood.WILD if @bool else Mood.CALM) * @int; helper(@int)
        helper(@int, @int, @int, third=@int)
        helper(*@triple, **{"extra": @int}); (lambda x, y=@int: x - y + n)(@int)
        TWINS[@int % 4](@int)
        {0: @int, 1: @int, 7: 5}[@int]; {Colour.RED: @int}.get(@enum, @int); {1: 2}.get(@int, @int)
        sum(k * v for k, v in {k: @int for k in (1, 2)}.items()); board.coordinates(@cell)[@bool]
        p.stacks.height(@cell); p.stacks.top_group(@cell); p.seeds[@cell]; p.mover.value
        p.seeds.added(@cells, @int % 9 - 3)[@cell]
        p.stacks.added(@cell, @int, mine=@bool).count(mine=@bool)
        p.stacks.removed(@cell, @int).height(@cell); kit.replace(p, score=@int).end_turn().score
        len(@cells.to(@cells) & (board.links if @bool else ~board.links))
        p.seeds.emptied(@cells)[@cell]; getattr(@record, "low" if @bool else "high")
        """,
    "bool": """
        (@int < @int); (@int <= @int); (@int > @int); (@int >= @int); (@int == @int); (@int != @int)
        (@int < @int <= @int); (not @any); (@bool and @bool); (@bool or @bool); (@bool & @bool)
        (@bool ^ @bool); (@bool | @bool); (@bool is @bool); (@bool if @bool else @bool); bool(@any)
        (@any == @any); (@any != @any); (@any is None); (@maybe is not None); (@enum is @enum)
        (@int in TABLE); (@int not in ODD); (@int in {1, @int}); (@int in range(-2, 9, 3))
        (@int in range(@int % 9)); (@any in (@any, @any)); (@triple in ROWS); (@triple == @triple)
        (@record == @record); (@cell in @cells); (@cells <= @cells); (@cells >= @cells)
        (@cells < @cells); (@cells == @cells); any(@items); all(x > @int for x in @items)
        isinstance(@record, Man); isinstance(@any, (tuple, str)); isinstance(@maybe, kit.Cell)
        board.has_line(@cells, 3); board.joins(board.rank(0), @cells, @cells); (@cell.name == "b1")
        @cell.name.startswith("a"); (p.mover is ag.Player.FIRST); (@int in {1: 2, 3: 4})
        bool((Right.JUMP if @bool else Right.NONE) & Right.JUMP); p.seeds.any(@cells)
        """,
    "cells": """
        (@cells | @cells); (@cells & @cells); (@cells - @cells); (@cells ^ @cells); (~@cells)
        (@cells if @bool else @cells); (@cells or @cells); (@cells and @cells); @cells.step(@step)
        @cells.slide(@step, over=@cells); @cells.neighbours(); @cell.neighbours(); board.rank(@int)
        board.file(@int % 2); board.up_to(@int); board.flood(@cells, @cells); board.lines(@cells, 2)
        kit.Rays(board, board.directions).reach(@cell, @cells)
        kit.Rays(board, board.axes, longest=2).passed(@cell, @cell)
        board.between(@cell, @cell); board.beyond(@cell, @cell); p.stacks.taller_than(@int)
        p.stacks.layer(@int, mine=@bool); p.seeds.occupied; p.moved(@cell, @cells).mine
        p.without(@cells).end_turn().mine; p.end_turn().stacks.my_tops; (@maybe or @cells)
        """,
    "cell": """
        @cells.first(); board[@int]; board[@int % len(board)]; board.at(@int % 3, @int)
        (@cell if @bool else @cell); max(@cells, key=lambda x: x.index % 3, default=@cell)
        """,
    "maybe": """
        (@maybe if @bool else @maybe); next((x for x in @cells if x.index > @int), None); @cell
        """,
    "triple": """
        (@int, @int, @int); ROWS[@int]; @triple[::-1]; (@triple[1:] + (@int,)); ((@int,) * 3)
        (@triple if @bool else @triple); tuple(x + @int for x in @triple); tuple(reversed(@triple))
        (*[@int for _ in range(2)], @int)
        """,
    "record": """
        Span(@int, @int); Span(high=@int, low=@int); Man(@int, @int); King(@int); Bag(@int, @int)
        (@record if @bool else @record); Span(@int)._replace(high=@int)
        attrs.evolve(Man(@int), high=@int)
        dataclasses.replace(Bag(@int), low=@int)
        """,
    "enum": "(@enum if @bool else @enum); @enum.next; Colour(@int); tuple(Colour)[@int]",
    "items": """
        @triple; range(@int % 6); range(@int % 9, @int % 5, @int % 5 - 2); RAGGED[@int % 10]
        (x + @int for x in @items); (x for x in @items if @bool); [@int, @int]; evens(@int)
        (x.index for x in @cells & board.up_to(9)); (x * y for x in @triple for y in @items)
        (i * x for i, x in enumerate(@items, @int)); (x - y for x, y in zip(@items, @triple))
        (x - y for x, y in zip(@triple, @items)); (x - y for x, y in zip((), @items))
        (x - y for x, y in zip(@triple, @items, strict=True))
        (x * y.index - z for x, y, z in zip(TABLE, @cells, @triple))
        (x - y for x, y in zip(@items, @triple, strict=True)); map(abs, @items); Bag(@int); ODD
        """,
    "step": "(@step if @bool else @step); @step.times(2)",
    "any": "@int; @bool; @cells; @maybe; @triple; @record; @enum; WORDS[@int % 3]; [@int, @int]",
}

OUTSIDE = {
    "int": """
        LIST[@int]; DICT.get(@int, 0); int(@int / 2); round(@int, -1); remembered(@int)
        Box(@int).low
        Rounded(@int).low; math.gcd(@int, 6); sorted(@triple)[0]; operator.neg(@int); len(str(@int))
        next(x for x in itertools.count(1) if x > @int % 9); len([x for x in @items if @bool])
        len({@int, 1}); len(f"{n}"); pow(@int, 2); (2 ** (@int % 5)); len(range(@int % 9))
        len(@triple[: @int]); (1 << 70) + @int; int("12"[@bool]); len("ab" * (@int % 3))
        hash(@int % 9)
        sum(x * y for x, y in zip(@items, @items)); len(p.stacks[@cell]); sum(filter(None, @items))
        (lambda g: next(g) + next(g))(iter(@triple)); (lambda g: sum(g) + sum(g))(evens(@int))
        (@any + @any); len(@any); @any[0]; (-@any); (@any * 2); @any.low; int(@any); sum(@any)
        """,
    "bool": """
        (@int in LIST); (@int in SET); (@int in ARRAY); (@int == 2.0); Bag(@int).is_large
        (not range(@int % 3)); bool(evens(@int)); (@triple < @triple); ({1: @int} == {1: 2})
        ((Sly.ONE if @bool else Sly.TWO) == @int); isinstance(@any, bool); isinstance(@any, int)
        isinstance(@cells, kit.Cell); (@any is True); (type(@any) is int); (@any in ODD)
        (@any in @any)
        isinstance(@any, typing.Sized); (@any < @any); hasattr(@any, "low"); (@items == @items)
        """,
}

STATEMENTS = """
    n = @int; m = @int; t = @bool; s = @cells; c = @cell; o = @maybe; q = @triple; r = @record
    e = @enum; n += @int; m -= @int; n *= @int; m ^= @int; t |= @bool; s |= @cells; s -= @cells
    n, m = m, @int; n, *_ = @triple; m, n = Span(@int, @int); @int; assert @bool
    t = (m := @int) > @int; if @bool: raise LookupError(n)
    """
BLOCKS = (
    "if @any:\n@block",
    "if @bool:\n@block\nelif @bool:\n@block\nelse:\n@block",
    "for n in @items:\n@loop",
    "for m in @items:\n@loop\nelse:\n@block",
    "for c in @cells & board.up_to(11):\n@loop",
    "k@depth = 0\nwhile k@depth < 4 and @bool:\n    k@depth += 1\n@loop",
    "k@depth = @int % 5\nwhile k@depth:\n    k@depth -= 1\n@loop\nelse:\n@block",
    "match @int:\n case 0 | 1:\n@block\n case m if @bool:\n@block\n case _:\n@block",
    "match @any:\n case None:\n@block\n case Colour.RED | 2:\n@block",
    "def inner(x, y=@int):\n    return x + y * n\nn = @int\nm = inner(@int)",
    "def made():\n    yield n\n    yield from @items\n    yield m\nfor x in made():\n    m += x",
    "late = (x + n for x in @items)\nn = @int\nm = sum(late)",
    f"if @bool:\n    {LAST}",
)
BLOCKS_OUTSIDE = (
    "try:\n@block\nexcept Exception:\n    n = 5",
    "one = two = [n, m]\none += [3]\nn = len(two)",
    "one = [n]\none.append(m)\nn = sum(one)",
    "once = evens(@int)\nfor _ in range(@int % 4):\n    m += sum(once)",
    "if @bool:\n    sometimes = @int\nn = sometimes",
    "def count():\n    nonlocal n\n    n += 1\ncount()",
    "n = [(m := x) for x in @triple][0]",
    "match @triple:\n case (1, m, _):\n@block",
    "def down(x):\n    return 0 if x <= 0 else 1 + down(x - 1)\nn = down(@int % 5)",
    "grown = ()\nfor x in @items:\n    grown += (x,)\nn = len(grown)",
    "n = @any",
)


def _forms(text):
    return [form.strip() for form in re.split("[;\n]", text) if form.strip()]


class _Writer:
    def __init__(self, draw, may_stray):
        self.draw, self.may_stray, self.has_strayed = draw, may_stray, False

    def pick(self, forms):
        return forms[self.draw(st.integers(0, len(forms) - 1))]

    def strays(self):
        self.has_strayed |= (strays := self.may_stray and self.pick([False] * 9 + [True]))
        return strays

    def expression(self, kind, size):
        if size <= 0 or self.pick([True, False, False, False]):
            return f"({self.pick(_forms(LEAVES[kind]))})"
        forms = OUTSIDE[kind] if kind in OUTSIDE and self.strays() else INSIDE[kind]
        return f"({self.filled(self.pick(_forms(forms)), size - 1)})"

    def filled(self, form, size, depth=0, in_loop=False):
        def part(found):
            if found[1] == "depth":
                return str(depth)
            if found[1] in ("block", "loop"):
                block = self.block(depth + 1, in_loop or found[1] == "loop")
                return textwrap.indent(block, "    ")
            return self.expression(found[1], size)

        return re.sub("@([a-z]+)", part, form)

    def block(self, depth, in_loop):
        count = self.pick([1, 2] if depth else [1, 2, 3, 4])
        return "\n".join(self.statement(depth, in_loop) for _ in range(count))

    def statement(self, depth, in_loop):
        forms = _forms(STATEMENTS) + ["if @bool: break", "if @bool: continue"] * 3 * in_loop
        if depth < 2 and self.pick([False, True]):
            forms = BLOCKS_OUTSIDE if self.strays() else BLOCKS
        return self.filled(self.pick(forms), self.pick([1, 2, 3 - depth]), depth, in_loop)


@st.composite
def rules(draw):
    """A rule's body, and whether anything in it is outside what the compiler promises to take."""
    writer = _Writer(draw, may_stray=draw(st.sampled_from([False, False, True])))
    body = f"{FIRST}{writer.block(0, False)}\n{writer.filled(LAST.replace('@int', 'n'), 0)}"
    return body, writer.has_strayed


def every_form():
    """Each form once, with the simplest parts, so that none waits to be drawn by chance."""
    for has_strayed, table in ((False, INSIDE), (True, OUTSIDE)):
        for kind, forms in table.items():
            use = {"items": "n = sum({})", "step": "s = s.step({})", "any": "t = not {}"}
            for form in _forms(forms):
                yield use.get(kind, NAMES.get(kind, " ")[0] + " = {}").format(form), has_strayed
    yield from ((form, False) for form in (*_forms(STATEMENTS), *BLOCKS))
    yield from ((form, True) for form in BLOCKS_OUTSIDE)


def rule_with(form, rng):
    writer = _Writer(None, may_stray=False)
    writer.pick = rng.choice
    return f"{FIRST}{writer.filled(form, 0, depth=1)}\n{LAST.replace('@int', 'n')}"
