"""How the window's size decides the size of everything in it."""

from kivy.metrics import Metrics

from companion.art import theme


class Fit:
    """A window larger than the design is filled by scaling; a smaller one is compact."""

    scale = 1.0
    compact = False
    portrait = False
    width = 0.0

    def measure(self, width: float, height: float) -> None:
        long, short = max(width, height), min(width, height)
        designed_long, designed_short = theme.DESIGNED_FOR
        self.scale = max(Metrics.density, min(long / designed_long, short / designed_short))
        roomy_long, roomy_short = theme.ROOMY_FROM
        self.compact = long / self.scale < roomy_long or short / self.scale < roomy_short
        self.portrait = height > width
        self.width = width

    @property
    def sizes(self) -> theme.Sizes:
        """The theme's sizes, in pixels."""
        return theme.Sizes(*map(self.dp, theme.COMPACT if self.compact else theme.ROOMY))

    def dp(self, length: float) -> int:
        return round(length * self.scale)


fit = Fit()
"""There is one window. The shell measures it, and builds every widget anew when it changes."""
