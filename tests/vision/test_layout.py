import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.drawing import LAYOUT, layout_data, make_layout
from vision import Grid, VisionError, load_layout, parse_layout

TEXT = json.dumps(layout_data(), indent=2)


def refusal(data: bytes) -> str:
    with pytest.raises(VisionError) as caught:
        parse_layout(data, "mine.json")
    assert caught.value.sentence.format(**caught.value.values) == str(caught.value)
    assert "mine.json" in str(caught.value)
    return str(caught.value)


def with_value(path, value) -> bytes:
    data = holder = layout_data()
    for step in path[:-1]:
        holder = holder[step]
    holder[path[-1]] = value
    return json.dumps(data).encode()


def test_cells_are_named_like_a_spreadsheets():
    grid = Grid(columns=30, rows=12, cell_mm=10, origin_mm=(5, 5))
    points = [(5, 5), (264, 6), (266, 124), (4, 50), (50, 125)]
    assert [grid.cell_at(point) for point in points] == ["A1", "Z1", "AA12", None, None]
    assert grid.centre_of("AA12") == (270, 120)


@pytest.mark.parametrize("place", ["K1", "A9", "A0", "a1", "hour-24", ""])
def test_a_place_that_the_board_lacks_has_no_centre(place):
    with pytest.raises(KeyError):
        LAYOUT.centre_of(place)


def test_the_nearest_spot_wins_over_other_spots_and_over_the_cell():
    layout = make_layout(
        spots=[
            {"name": "well", "centre_mm": [54, 52], "radius_mm": 8},
            {"name": "gate", "centre_mm": [60, 52], "radius_mm": 8},
        ]
    )
    points = [(56, 52), (58, 52), (43, 41), (5, 140)]
    assert [layout.place_at(point) for point in points] == ["well", "gate", "A1", None]


def test_a_point_within_its_doubt_of_a_line_is_nowhere():
    assert LAYOUT.place_at((66, 50), doubt_mm=0.5) == "A1"
    assert LAYOUT.place_at((66, 50), doubt_mm=2) is None


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
def test_a_file_saved_by_a_windows_editor_reads_like_a_clean_one(encoding):
    assert parse_layout(TEXT.replace("\n", "\r\n").encode(encoding), "mine.json") == LAYOUT


@pytest.mark.parametrize("name", ["Кэти", "👩\u200d🚀", "big\xa0Boris"])
def test_a_name_may_be_in_any_script(name):
    assert parse_layout(with_value(["tokens", 1, "name"], name), "mine.json").tokens[1].name == name


def test_keys_that_it_does_not_know_are_let_be():
    assert make_layout(comment="by Katie") == LAYOUT


@pytest.mark.parametrize(
    ("path", "value", "says"),
    [
        (["format"], 2, "format 2, which needs a newer version"),
        (["format"], None, "has no format"),
        (["dictionary"], "DICT_9X9", "dictionary must be one of OpenCV's"),
        (["size_mm"], [460], "size_mm must be two numbers"),
        (["size_mm", 0], 1e9, "size_mm[0] must be a number from 10 to 5000"),
        (["anchors"], [], "anchors must be a list of 1 to 64"),
        (["anchors", 1], 7, "anchors[1] must be an object"),
        (["anchors", 2, "centre_mm", 1], float("nan"), "anchors[2].centre_mm[1] must be a number"),
        (["anchors", 2, "centre_mm", 0], 461, "from 0 to 460"),
        (["tokens", 0, "id"], 100, "tokens[0].id must be a whole number from 0 to 99"),
        (["tokens", 0, "id"], True, "tokens[0].id must be a whole number"),
        (["tokens", 0, "id"], 10.5, "tokens[0].id must be a whole number"),
        (["tokens", 1, "id"], 3, "anchors[3].id and tokens[1].id are both 3"),
        (["tokens", 1, "name"], "clock", "tokens[0].name and tokens[1].name are both clock"),
        (["tokens", 1, "name"], "a\nb", "tokens[1].name must be a name"),
        (["tokens", 1, "size_mm"], 0, "tokens[1].size_mm must be a number from 2.3 to 280"),
        (["tokens", 1, "height_mm"], "3", "tokens[1].height_mm must be a number without quotes"),
        (["spots", 5, "name"], "hour-0", "spots[0].name and spots[5].name are both hour-0"),
        (["grid", "rows"], 40, "grid runs off the board"),
    ],
)
def test_a_broken_layout_is_refused_by_key_and_cause(path, value, says):
    assert says in refusal(with_value(path, value))


@pytest.mark.parametrize(
    ("data", "says"),
    [
        (b"", "not valid JSON at line 1"),
        (b'{\n"format": 1 "x"}', "line 2, column 13"),
        (b"[1, 2]", "is not a layout"),
        (b"[" * 100_000, "is not a layout"),
        (b'{"name": "\xca\xe0\xf2\xff"}', "not text in UTF-8"),
        (b" " * 2_000_000, "larger than 1 MB"),
        (b'{"format": 1, "format": 1}', "gives format twice"),
        (TEXT.replace("height_mm", "heigth_mm").encode(), "heigth_mm should be spelt height_mm"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_is_no_layout_is_refused_with_the_cause(data, says):
    assert says in refusal(data)


def test_a_missing_file_and_a_folder_are_named(tmp_path):
    with pytest.raises(VisionError, match=r"There is no file .*доска"):
        load_layout(tmp_path / "доска.json")
    with pytest.raises(VisionError, match="is a folder"):
        load_layout(tmp_path)


@settings(max_examples=150, deadline=None)
@given(
    path=st.sampled_from(
        [[key] for key in layout_data()]
        + [["grid", key] for key in layout_data()["grid"]]
        + [
            [key, 0, part]
            for key in ("anchors", "tokens", "spots")
            for part in layout_data()[key][0]
        ]
    ),
    value=st.recursive(
        st.none() | st.booleans() | st.integers() | st.floats() | st.text(),
        lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(), inner, max_size=2),
    ),
)
def test_any_value_anywhere_gives_a_layout_or_one_line(path, value):
    try:
        said = parse_layout(with_value(path, value), "mine.json").dictionary
    except VisionError as error:
        said = str(error)
    assert len(said.splitlines()) == 1
