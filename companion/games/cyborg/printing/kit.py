"""Lists the documents that make up the printed game."""

from companion.engine.text.language import Language
from companion.games.cyborg.printing import deck, mats, rules
from companion.games.cyborg.printing.faces import face_of
from companion.games.cyborg.printing.previews import preview
from companion.games.cyborg.rules.content import Pack
from companion.games.cyborg.text.names import PrintedNames
from companion.workshop.printing.parts import Kit


def kit(pack: Pack, t: Language, _cell_mm: float) -> Kit:
    names = PrintedNames(pack, t)
    return Kit(
        title=t.of(pack.name),
        faces={character: face_of(names, character) for character in pack.characters},
        documents={
            "cards": lambda paper: deck.draw(paper, names),
            "mats": lambda paper: mats.draw(paper, names),
            "rules": lambda paper: rules.draw(paper, names),
        },
        preview=lambda entry: preview(names, entry),
    )
