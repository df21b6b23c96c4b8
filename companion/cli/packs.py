"""`companion pack`: making a pack, checking it, its lists as spreadsheets, and its versions."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option, Typer

from companion.cli.output import JsonFlag, print_json
from companion.engine.errors import UserError
from companion.engine.text.language import Language

if TYPE_CHECKING:
    from companion.engine.packs.findings import Finding
    from companion.engine.packs.history import Version
    from companion.engine.packs.lists import Form
    from companion.engine.packs.rows import ListRow
    from companion.workshop.packs.importing import Change

pack = Typer(help="Make a pack of your own cards, and check it.", no_args_is_help=False)

Pack = Annotated[str, Argument(metavar="DIR", help="A pack's folder or zip, squad or cyborg.")]
Folder = Annotated[Path, Argument(metavar="DIR", help="The pack's folder.", readable=False)]
ListName = Annotated[str, Argument(metavar="LIST", help="Such as events or deck; or all.")]
File = Annotated[Path, Argument(metavar="FILE", readable=False)]
Lang = Annotated[str, Option(help="en or ru.")]


@pack.command()
def new(
    game: Annotated[
        str, Argument(metavar="GAME", help="squad, cyborg, or a pack's folder or zip.")
    ],
    folder: Folder,
    blank: Annotated[
        bool, Option("--blank", help="Make the least pack that can be played, and not a copy.")
    ] = False,
    lang: Lang = "en",
    as_json: JsonFlag = False,
) -> None:
    """Make a pack that can be edited: a copy of another, or a blank one."""
    from companion.engine import games
    from companion.engine.packs.storage import write_new_folder

    with Language(lang).speaking():
        files = games.find_pack(game)
        name = games.game_of(files).name
        write_new_folder(folder, games.blank_pack(name) if blank else files)
    _written({"file": str(folder)}, as_json)


@pack.command()
def check(name: Pack, lang: Lang = "en", as_json: JsonFlag = False) -> None:
    """Report every fault, with its file, its row and a likely mend."""
    from companion.engine import games
    from companion.engine.packs.findings import refuse
    from companion.workshop.packs import operations

    with (t := Language(lang)).speaking():
        files = games.find_pack(name)
        found = operations.check(games.game_of(files).packs, files)
        _report(found, t, as_json)
        if faults := [each for each in found if each.is_fault]:
            raise refuse(faults) if as_json else UserError("Faults found: {n}.", n=len(faults))
    if not as_json:
        print(t("The pack has no faults."))


@pack.command("import")
def import_(
    folder: Folder,
    name: ListName,
    file: File,
    encoding: Annotated[
        str | None,
        Option(metavar="NAME", help="A CSV file's encoding, such as cp1251, if it is misread."),
    ] = None,
    merge: Annotated[bool, Option("--merge", help="Add and update rows, and remove none.")] = False,
    dry_run: Annotated[bool, Option("--dry-run", help="Only say what would change.")] = False,
    as_is: Annotated[
        bool, Option("--as-is", help="Go on though an unknown column may be a text or a weapon.")
    ] = False,
    lang: Lang = "en",
    as_json: JsonFlag = False,
) -> None:
    """Replace a list from a CSV file or a workbook, or all of them from a workbook's sheets."""
    from companion.engine import games
    from companion.engine.packs import storage
    from companion.engine.packs.findings import refuse
    from companion.engine.packs.history import Cause
    from companion.workshop.packs import operations

    with (t := Language(lang)).speaking():
        files = storage.read_pack_files(folder)
        it = games.game_of(files).packs
        name, data = operations.list_named(it, name), storage.read_file(file)
        change = operations.imported(it, files, name, file.name, data, encoding, merge=merge)
        if faults := change.faults or ([] if as_is else [*change.doubts]):
            for note in change.notes:
                _print_note(note, t)
            _report([] if as_json or len(faults) == 1 else faults, t, as_json)
            raise refuse(faults)
        if not dry_run:
            storage.change_folder(folder, files, change.files, Cause.IMPORTED, file.name)
    if dry_run:
        _print_differences(change, t, as_json)
    for each, sheet in () if dry_run else change.sheets.items():
        listed = {"list": each} if name == operations.ALL else {}
        for row in sheet.rows if as_json else ():
            print_json(listed | _card(it.forms[each], row), legible=True)
        if not as_json:
            print(t.plural("{name}: {n} row.", "{name}: {n} rows.", len(sheet.rows), name=each))
    for note in change.notes:
        _print_note(note, t)
    if change.to_mend:
        told = t.explain(refuse(change.to_mend))
        print(t("Other lists must be mended before play: {problem}", problem=told), file=sys.stderr)


@pack.command()
def export(
    source: Pack, name: ListName, file: File, lang: Lang = "en", as_json: JsonFlag = False
) -> None:
    """Write a list as CSV or xlsx, or all of them as the sheets of one workbook."""
    from companion.cli.users_files import write_and_tell
    from companion.engine import games
    from companion.workshop.packs import operations

    with (t := Language(lang)).speaking():
        files = games.find_pack(source)
        it = games.game_of(files).packs
        content = operations.exported(it, files, operations.list_named(it, name), file, lang)
        _written(write_and_tell(file, content, t), as_json)


@pack.command("zip")
def zip_(source: Pack, file: File, lang: Lang = "en", as_json: JsonFlag = False) -> None:
    """Put a pack in one file, to send or to take to a tablet."""
    from companion.cli.users_files import write_and_tell
    from companion.engine import games
    from companion.engine.packs.storage import zipped

    with (t := Language(lang)).speaking():
        _written(write_and_tell(file, zipped(games.find_pack(source)), t), as_json)


@pack.command()
def history(folder: Folder, lang: Lang = "en", as_json: JsonFlag = False) -> None:
    """List every version of a pack, oldest first."""
    from companion.engine.packs.storage import versions_of

    with (t := Language(lang)).speaking():
        for version in versions_of(folder):
            _print_version(version, t, as_json)


@pack.command()
def restore(
    folder: Folder,
    version: Annotated[int, Argument(metavar="VERSION", help="As 'pack history' numbers it.")],
    lang: Lang = "en",
    as_json: JsonFlag = False,
) -> None:
    """Make a pack what it was at an earlier version. That is a new version, so nothing is lost."""
    from companion.engine.packs import storage

    with (t := Language(lang)).speaking():
        _print_version(storage.restore(folder, version), t, as_json)


def _print_version(version: "Version", t: Language, as_json: bool) -> None:
    from companion.engine.text.history import describe_change

    what = describe_change(t, version.cause, version.subject)
    if as_json:
        when = version.when.isoformat(timespec="seconds")
        print_json({"version": version.number, "when": when, "what": what})
    else:
        print(f"{version.number:>4}  {version.when:%Y-%m-%d %H:%M}  {what}")


def _print_differences(change: "Change", t: Language, as_json: bool) -> None:
    for name, it in change.differences.items():
        if as_json:
            print_json({"list": name, **it._asdict()}, legible=True)
            continue
        added, changed, removed = map(len, it)
        print(
            t(
                "{name}: {added} to add, {changed} to change, {removed} to remove.",
                name=name,
                added=added,
                changed=changed,
                removed=removed,
            )
        )
        for sign, rows in zip("+~-", it, strict=True):
            for row in rows:
                print(f"  {sign} {row}")


def _print_note(note: "Finding", t: Language) -> None:
    print(t("Note: {text}", text=t.explain(note.as_error())), file=sys.stderr)


def _written(fields: dict[str, str], as_json: bool) -> None:
    if as_json:
        print_json(fields)
    else:
        print(fields["file"])


def _report(found: list["Finding"], t: Language, as_json: bool) -> None:
    for each in found:
        text, row = t.explain(each.as_error()), each.where if isinstance(each.where, int) else None
        if as_json:
            print_json({"file": each.file, "row": row, "fault": each.is_fault, "text": text})
        else:
            print(text if each.is_fault else t("Note: {text}", text=text))


def _card(form: "Form", row: "ListRow") -> dict[str, object]:
    """Give a row's filled cells for JSON. A text in one language goes under its plain name."""
    card: dict[str, object] = {}
    for column in form.columns:
        cells = {each: row.understood.get(each, row.cell(each)) for each in form.spellings(column)}
        filled = {each: cell for each, cell in cells.items() if cell != ""}
        card |= {column: next(iter(filled.values()))} if filled else {}
        card |= filled if len(filled) > 1 else {}
    return card
