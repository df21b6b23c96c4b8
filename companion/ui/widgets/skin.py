"""The colours that the frame and the plain widgets wear: each game's own, by night or by day."""

from companion.media import theme
from companion.media.theme import Colour, Palette

_LEAST_CONTRAST = 5.2
"""More than the 4.5 that text needs, since some tiles are tinted with their text's colour."""


class Skin:
    def __init__(self) -> None:
        self.wear(Palette())

    def wear(self, palette: Palette, *, light: bool = False) -> None:
        self.is_light = light
        self.ground, self.panel, self.raised, self.edge, self.muted, self.accent = palette
        self.ink = theme.INK
        if light:
            tint = palette.muted
            self.ground, self.panel, self.raised = (
                theme.PAPER.mixed(tint, share) for share in theme.DAYLIGHT_TINTS
            )
            self.ink, self.edge = palette.panel, tint
            self.muted, self.accent = self.tone(palette.edge), self.tone(palette.accent)

    def tone(self, colour: Colour) -> Colour:
        """Adapt a colour that was chosen for a dark ground to the present one."""
        if not self.is_light or colour in (self.ground, self.panel, self.raised, self.edge):
            return colour
        return self.ink if colour == theme.INK else colour.deepened(self.raised, _LEAST_CONTRAST)


skin = Skin()
"""The shell dresses it for the game in hand, before it builds a screen."""
