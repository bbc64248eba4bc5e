"""Reading a picture line by line gives what reading it whole does."""

from xml.etree import ElementTree
from xml.parsers.expat import ExpatError

import pytest
from hypothesis import given, settings, strategies

from abstract_games.testing.pictures import PictureReader
from tests.support.scale import SCALE

OUTER = [
    ("<svg>", "</svg>"),
    ('<svg data-target="all"><g>', "</g></svg>"),
    ("<svg><!--", "--></svg>"),
    ("<svg><![CDATA[", "]]></svg>"),
    ('<?xml version="1.0"?>', ""),
    ("<svg/>", ""),
    ("<g>", "</g>"),
]
LINES = ['<path data-target="a1"/>', '<path data-target="b2">', "</path>", "</g><g>", "&", "text"]
LINES += ["<!--", "-->", "<svg/>", "</svg><svg>", '<text> data-target="c3"</text>', ""]
READER = PictureReader()


@settings(max_examples=500 * SCALE)
@given(strategies.sampled_from(OUTER), strategies.lists(strategies.sampled_from(LINES), max_size=4))
def test_any_lines_are_read_as_the_whole_is(outer, lines):
    picture = "\n".join([outer[0], *lines, outer[1]])
    try:
        root = ElementTree.fromstring(picture)
    except ElementTree.ParseError:
        with pytest.raises(ExpatError):
            READER.read(picture)
    else:
        targets = {each.get("data-target") for each in root.iter()} - {None}
        assert READER.read(picture) == (root.tag, targets)
