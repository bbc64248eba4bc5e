"""People's names, wherever they are shown."""

import pytest

import abstract_games as ag
from abstract_games import records
from abstract_games.core.wording import printable

NAMES = [
    "Ada\u00a0Byron",
    "山田\u3000太郎",
    "می\u200cروم",
    "\U0001f469\u200d\U0001f4bb",
    "\U0001f3f4\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f",
    "\U0001fae9",
    "a\tb",
]


@pytest.mark.parametrize("name", NAMES)
def test_a_harmless_name_is_shown_as_it_is(name):
    record = records.Record(ag.load("boop"), "c3", tags={"First": name, "Second": "Bo"})
    printed = "\n".join(map(printable, records.dumps(record).split("\n")))
    assert records.loads(printed) == [record]
    assert name in records.to_html(record).partition("<title>")[2].partition("</title>")[0]


def test_what_a_terminal_obeys_is_spelt_out():
    dangerous = "\x1b[2J\r\n\x08\x9b\u202e\u2066\u2028\ud800"
    assert printable(dangerous) == r"\x1b[2J\r\n\x08\x9b\u202e\u2066\u2028\ud800"
