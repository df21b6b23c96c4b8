"""`companion cameras`: this device's cameras, and the names to open them by."""

from companion.cli.output import JsonFlag, print_json
from companion.cli.play.command import LangFlag


def cameras(lang: LangFlag = "en", as_json: JsonFlag = False) -> None:
    """List this device's cameras, with the name that each has as a source."""
    import vision
    from companion.engine.text.language import Language

    t, attached = Language(lang), vision.attached_cameras()
    # Where the system does not say what a camera is, only a picture shows that there is one.
    found = attached if all(camera.model for camera in attached) else vision.find_cameras()
    for camera in found:
        if as_json:
            print_json({"name": camera.name, "model": camera.model})
        else:
            print(f"{camera.name:11} {camera.model}".strip())
    if not (found or as_json):
        print(t("No camera is plugged in."))
