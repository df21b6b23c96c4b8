"""Shows a highlight, such as a kill, large and for a moment."""

from kivy.clock import Clock
from kivy.graphics import Color, InstructionGroup, PopMatrix, PushMatrix, Scale, SmoothLine
from kivy.uix.widget import Widget

from companion.media import theme
from companion.media.sound.cues import Cue
from companion.session.seat_screen import Highlight
from companion.ui.widgets.boxes import Column, Row
from companion.ui.widgets.buttons import Tile
from companion.ui.widgets.layout import lay_out
from companion.ui.widgets.metrics import fit
from companion.ui.widgets.motion import Glide
from companion.ui.widgets.text import Icon, Text, one_line

_SECONDS, _ENTRY_SECONDS = 2.8, 0.3
_COLOURS = {Cue.KILL: theme.ROSE, Cue.REPRIEVE: theme.EFFECT, Cue.FIND: theme.GOLD}


class Spotlight:
    """Paints a band across the `screen` somewhere above its `bar`, and a frame round it.

    The band lies where it hides the fewest controls. It is painted on the screen and is none of its
    children, so it takes no room and no touch. Any touch ends it.
    """

    def __init__(self, screen: Widget, bar: Widget) -> None:
        self.band: Widget | None = None
        self._screen, self._bar = screen, bar
        self._frame, self._swelling = InstructionGroup(), Scale()
        self._entry = Glide(self._enter, _ENTRY_SECONDS)
        self._ending = Clock.create_trigger(self.hide, _SECONDS)
        self._placing = Clock.create_trigger(self._place, -1)
        screen.bind(on_touch_down=self.hide)

    def show(self, highlight: Highlight) -> None:
        """Show a highlight in place of the last."""
        self.hide()
        screen, gap, colour = self._screen, fit.sizes.gap, _COLOURS[highlight.cue]
        self._icon = Icon(highlight.icon, theme.GROUND, 56 if fit.compact else 104, toned=False)
        self._icon.canvas.before.insert(0, self._swelling)
        self._icon.canvas.before.insert(0, PushMatrix())
        self._icon.canvas.after.add(PopMatrix())
        title = "title" if fit.portrait and highlight.title[14:] else "giant"
        words = Column(
            one_line(highlight.title, title, theme.GROUND, bold=True, toned=False),
            Text(highlight.line, "aloud", theme.GROUND, toned=False),
            spacing=0,
        )
        self.band = Row(
            self._icon,
            words,
            fill=colour,
            padding=(2 * fit.sizes.margin, gap),
            spacing=2 * fit.sizes.margin,
            width=screen.width - 2 * gap,
        )
        self._frame.add(Color(*colour))
        self._frame.add(SmoothLine(rectangle=(*screen.pos, *screen.size), width=gap * 0.6))
        screen.canvas.after.add(self._frame)
        screen.canvas.after.add(self.band.canvas)
        self._entry.start()
        self._placing()

    def hide(self, *_: object) -> None:
        if self.band:
            self._entry.finish()
            self._placing.cancel()
            self._ending.cancel()
            self._screen.canvas.after.remove(self.band.canvas)
            self._screen.canvas.after.remove(self._frame)
            self._frame.clear()
            self.band = None

    def _place(self, _: float) -> None:
        """Place the band and start its time, once the screen shows the step that it tells of."""
        assert self.band
        lay_out()
        screen, gap, tall = self._screen, fit.sizes.gap, self.band.height
        tiles = (it for it in screen.walk(restrict=True) if isinstance(it, Tile) and it.tap)
        spans = [(tile.to_window(*tile.pos)[1], tile.height) for tile in tiles]
        lowest, highest = round(self._bar.top + gap), round(screen.top - tall - gap)
        foot = min(
            range(lowest, highest, round(gap)),
            key=lambda y: sum(y < low + height and low < y + tall for low, height in spans),
            default=lowest,
        )
        self.band.pos = screen.x + gap, foot
        self._ending()

    def _enter(self, share: float) -> None:
        """Fade the band in, while its icon lands on it like a stamp."""
        assert self.band
        self.band.opacity = min(1, 0.3 + 2 * share)
        swell = 2.2 - 1.2 * share
        self._swelling.origin, self._swelling.xyz = self._icon.center, (swell, swell, 1)
