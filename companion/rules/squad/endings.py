"""How a game ends (K2)."""

from companion.rules.squad import conditions, stats
from companion.rules.squad.events import GameEnded
from companion.rules.squad.play import Play


def review(play: Play) -> bool:
    for number, ending in enumerate(play.story.endings):
        if conditions.all_hold(play, ending.when):
            _reach(play, number)
            return True
    return False


def run_out_of_days(play: Play) -> None:
    _reach(play, next(n for n, ending in enumerate(play.story.endings) if not ending.when))


def end(play: Play, winner: int | str | None, ending: int | None = None) -> None:
    ended = GameEnded(winner, ending)
    play.change(ended=ended, agenda=(), chores=None, doings={})
    play.tell(ended)


def _reach(play: Play, number: int) -> None:
    winner = play.story.endings[number].winner
    end(play, _strongest(play) if winner == "strongest" else winner, number)


def _strongest(play: Play) -> int | str | None:
    """The player with the most hits left on the map. Of equals the later seat, as it moves last."""

    def hits(seat: int) -> tuple[int, int]:
        figures = (figure for side in play.sides_of(seat) for figure in play.living(side))
        return sum(stats.lives_left(figure, stats.of(play, figure)) for figure in figures), seat

    seat = max({play.seat_of(side) for side in play.sides()}, key=hits, default=None)
    if seat and play.story.has_squad:
        return play.terms.camps[seat > 1]
    return seat
