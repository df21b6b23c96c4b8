"""A visit to each game's rulebook, by touch, in any language."""

from companion.engine import games


def rulebook_tour(tablet):
    t, tap = tablet.shell.t, tablet.tap
    for game in ("squad", "cyborg"):
        tablet.shell.choose_game(game)
        tablet.settle()
        tap(t("Rulebook"))
        yield f"{game}-contents"
        chapters = games.usual_words(games.find_pack(game), t).rulebook.chapters
        tap(chapters[0].title)
        yield f"{game}-chapter-1"
        for number, chapter in enumerate(chapters[1:], 2):
            tap(t("Next: {chapter}", chapter=chapter.title))
            yield f"{game}-chapter-{number}"
        word = {"en": "cards", "ru": "карты"}[t.code]
        tablet.type(word)
        yield f"{game}-found"
        tap("icon:chevron_down", nth=-1)
        tap("icon:chevron_down")
        yield f"{game}-all-found"
        tablet.retype(word, "999")
        yield f"{game}-nothing-found"
        tap("icon:close")
