"""Every fault at once, and what would spoil play."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.engine import games
from companion.engine.packs.files import PICTURES
from companion.engine.packs.findings import MOST_FAULTS
from companion.engine.plugins import game_names
from companion.workshop.packs import operations
from tests.games.squad.fixtures import PACK_FILES

PACKS = {name: games.find_pack(name) for name in game_names()}


def check(*changes, game="squad"):
    files = dict(PACKS[game])
    for file, old, new in changes:
        assert old.encode() in files[file], old
        files[file] = files[file].replace(old.encode(), new.encode(), 1)
    return operations.check(games.game_named(game).packs, files)


def told(found):
    return "\n".join(str(each.as_error()) for each in found)


@pytest.mark.parametrize("game", PACKS)
def test_a_built_in_pack_has_no_fault_and_no_note(game):
    assert check(game=game) == []


def test_every_fault_is_told_at_once_even_two_in_a_row_and_none_brings_others_after_it():
    found = check(
        ("heroes.csv", "boris,4,1,2,shotgun", "boris,four,1,2,shotgn"),
        ("items.csv", "zip-gun,weapon,grey,1", "zip-gun,weapon,grey,-1"),
        ("events.csv", "close shops", "close shpos"),
        ("sides.csv", "lookout lookout lookout", "lookout lokout lookout"),
        ("trophies.csv", "give self whisper", "give self sunlance"),
        ("map.toml", '"F10 T7"', '"F10 T7", "A1 X1"'),
        ("tasks.csv", "kill 4", "kill 4 elves"),
    )
    assert [(each.file, each.where) for each in found] == [
        ("events.csv", 2),
        ("heroes.csv", 3),
        ("heroes.csv", 3),
        ("items.csv", 2),
        ("map.toml", "routes"),
        ("sides.csv", 3),
        ("tasks.csv", 3),
        ("trophies.csv", 31),
    ]
    assert "heroes.csv, row 3: no weapon 'shotgn'; did you mean 'shotgun'?" in told(found)


def test_a_list_that_cannot_be_read_is_one_fault_and_hides_no_other():
    found = check(("skills.csv", "id,", "key,"), ("heroes.csv", "shotgun", "shotgn"))
    assert [each.file for each in found] == ["heroes.csv", "skills.csv"]


@pytest.mark.parametrize(
    ("file", "old", "new", "fault"),
    [
        ("map.toml", '"O14 T13", "X12 X13"', "", "nobody can reach 'old-metro' at V15"),
        ("map.toml", "O1 P1 O2 P2   O5 P5 O6 P6", "", "'squad' and 'helix' can never meet"),
        ("storylines.csv", "ninja: northeast", "ninja: sky", None),
        ("storylines.csv", "helix: north", "helix: sky", "'squad' and 'helix' can never meet"),
        ("tasks.csv", "kill 4", "kill 4 swarm", "'swarm' never comes into play"),
        (
            "tasks.csv",
            "from clinic to",
            "from casino to",
            "in 'betrayal': 'casino' is out of reach",
        ),
        ("tasks.csv", "reach casino", "day 9", "after the last day"),
        ("tasks.csv", "yes,kill 4", ",done bounty", "it waits for itself"),
        ("events.csv", "effect", "efect", "no column 'efect'; did you mean 'effect'?"),
        ("board.layout.json", '"columns": 24', '"columns": 20', "the same rows and columns"),
        ("board.layout.json", '"katie"', '"kate"', "no token for: katie"),
        ("dial.layout.json", "DICT_", "DICT_X", "dial.layout.json"),
    ],
)
def test_what_would_spoil_play_is_a_fault(file, old, new, fault):
    faults = [each for each in check((file, old, new)) if each.is_fault]
    assert fault in told(faults) if fault else faults == []


def test_a_missing_translation_is_a_note():
    (note,) = check(("places.csv", "The docks,Доки", "The docks,"))
    assert (note.file, note.where, note.is_fault) == ("places.csv", 2, False)
    assert "in one language only" in told([note])


def test_k34_a_daily_event_that_returns_the_token_is_a_note():
    (note,) = check(
        ("events.csv", "give hero combat-stim or give hero optic-implant", "token hero")
    )
    assert (note.file, note.is_fault) == ("events.csv", False)
    assert "card 26: 'token' does nothing" in told([note])


def test_a_list_that_is_all_faults_is_told_only_in_part():
    rows = "".join(f"{n},x,y,nobody\n" for n in range(1, 5000))
    files = {**PACK_FILES, "events.csv": f"number,title,text,target\n{rows}".encode()}
    found = operations.check(games.game_named("squad").packs, files)
    assert sum(each.is_fault for each in found) == MOST_FAULTS


def test_a_map_past_100_by_100_is_refused():
    assert "from 1 to 100 rows" in told(check(("map.toml", " 1 | .", " 1 | " + ". " * 78)))


@settings(max_examples=60)
@given(st.sampled_from(list(PACKS)), st.data())
def test_no_damage_to_a_file_does_anything_but_make_findings(game, data):
    files = dict(PACKS[game])
    for _ in range(3):
        name = data.draw(st.sampled_from(list(files)))
        at, cut = data.draw(st.integers(0, len(files[name]))), data.draw(st.integers(0, 200))
        put = data.draw(st.sampled_from([b"", b",", b'"', b"\n", b"x", b"0", b"[", b"=", b":"]))
        files[name] = files[name][:at] + put + files[name][at + cut :]
    found = operations.check(games.game_named(game).packs, files)
    assert all(each.file in (*files, PICTURES) and told([each]) for each in found)
