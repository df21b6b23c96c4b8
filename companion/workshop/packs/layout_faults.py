"""What is wrong with a pack's layouts, which its game's reader never opens."""

from companion.engine.errors import UserError
from companion.engine.packs.files import BOARD_LAYOUT, LAYOUT_SUFFIX
from companion.engine.packs.findings import Finding, Findings
from companion.engine.packs.reading import Reading


def layout_faults(reading: Reading) -> Findings:
    import vision  # OpenCV is slow to import, and an export does not need it

    found, content = Findings(), reading.content
    for file in (name for name in reading.files if name.endswith(LAYOUT_SUFFIX)):
        try:
            layout = vision.parse_layout(reading.files[file], file)
        except vision.VisionError as error:
            found.add(Finding(file, None, UserError(error.sentence, **error.values)))
            continue
        wanted = reading.format.tokens(content) if content and file == BOARD_LAYOUT else ()
        if lacking := sorted(set(wanted) - {token.name for token in layout.tokens}):
            problem = UserError(
                "{file} has no token for: {names}. Importing any list adds them.",
                file=file,
                names=", ".join(lacking[:12]),
            )
            found.add(Finding(file, None, problem))
    return found
