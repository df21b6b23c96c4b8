"""The cameras and boards that `companion play` was given. Neither library is imported unasked."""

import re
import sys
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING

from companion.cli.camera_notes import CameraNotes
from companion.engine.errors import UserError
from companion.engine.packs.files import PackFiles
from companion.engine.rules.protocol import Setup
from companion.engine.text.language import Language
from companion.session.session import Session
from companion.storage.fault_log import sensors_log
from companion.storage.settings import data_folder

if TYPE_CHECKING:
    import vision
    from companion.cli.boards.listen import ErrorReporter
    from companion.session.boards.connection import Boards


class Sensors:
    """The cameras and boards that the `--sensor` flags name."""

    def __init__(
        self, names: list[str], layout: str | None, wiring: Path | None, *, reads_dice: bool = True
    ) -> None:
        self._reads_dice = reads_dice
        self._names, self._layout, self._wiring = names, layout, wiring
        self._cameras: list[tuple[vision.Source, vision.Layout]] = []
        self._boards: list[Boards] = []
        self._reporters: dict[Boards, ErrorReporter] = {}
        self._t = Language("en")
        self._names_told = 0

    def open(self, opened: ExitStack, pack: PackFiles, setup: Setup) -> None:
        """Open the cameras and check the boards' addresses, refusing whatever is wrong.

        A board or broker that is not there yet is no error, since it may come.
        """
        cameras = self._open_boards() if self._names or self._wiring else []
        opened.callback(self._count_unused)
        if cameras or self._layout is not None:
            from companion.engine.packs.layouts import find_layout, usual_layout
            from companion.session.cameras.opening import open_camera

            layout = find_layout(pack, self._layout or usual_layout(setup))
            for name in cameras:
                self._cameras.append((open_camera(name), layout))
                opened.callback(self._cameras[-1][0].close)

    def join(self, session: Session, t: Language) -> None:
        """Attach every sensor to the session. Files are played to their ends first."""
        self._t = t
        session.dice.turn(on=self._reads_dice)
        for source, layout in sorted(self._cameras, key=lambda each: each[0].live):
            from companion.session.cameras.watching import play_through, watch

            notes = CameraNotes(t, is_in_a_game=True)
            try:
                follow = watch if source.live else play_through
                follow(session, source, layout, data_folder(), notes.report)
            except (UserError, BrokenPipeError):
                raise
            except Exception:
                sensors_log.exception("A film could not be played to its end.")
        for boards in self._boards:
            from companion.cli.boards.listen import ErrorReporter
            from companion.session.boards.mqtt_output import announce

            self._reporters[boards] = ErrorReporter(t, raises=False)
            boards.join(session)
            announce(boards.address, session, t)

    def report_errors(self, session: Session) -> None:
        """Print any new unknown names, errors and advice from the boards."""
        for name in session.referee.unknown_names[self._names_told :]:
            from companion.session.boards.connection import unknown_in_words

            print(unknown_in_words(self._t, name), file=sys.stderr)
        self._names_told = len(session.referee.unknown_names)
        for boards, reporter in self._reporters.items():
            health = boards.health()
            reporter.tell(health.trouble)
            reporter.advise(health.advice)

    def _count_unused(self) -> None:
        for boards, reporter in self._reporters.items():
            from firmware_bridge import Fault

            health = boards.health()
            reporter.sum_up(health.advice, {Fault.UNUSED: health.dropped.get(Fault.UNUSED, 0)})

    def _open_boards(self) -> list[str]:
        """Prepare the sources that are boards, and give the other names, which are cameras."""
        from companion.session.boards.connection import Boards, address_of
        from companion.session.boards.wiring_file import load_wiring
        from firmware_bridge import is_address

        wiring = load_wiring(self._wiring)
        for address in dict.fromkeys(map(address_of, filter(is_address, self._names))):
            self._boards.append(Boards(address, wiring))
        for name in self._names:
            if re.match(r"\s*(?!https?:|rtsp:)\w{2,}://", name, re.IGNORECASE) and not is_address(
                name
            ):
                raise UserError(
                    "A source's address starts with mqtt://, mqtts://, http://, https:// or rtsp://."
                )
        return [name for name in self._names if not is_address(name)]
