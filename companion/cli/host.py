"""`companion host`: a table's server for a device with no screen and no keyboard."""

from typing import Annotated

from typer import Option

from companion.cli.output import JsonFlag, print_json, until_interrupted
from companion.cli.play.command import HostFlag


def host(
    address: HostFlag = "127.0.0.1",
    port: Annotated[int, Option(min=1, max=65535, help="The port in the card's link.")] = 8020,
    only_card: Annotated[bool, Option("--card", help="Only print the card, and end.")] = False,
    new_links: Annotated[
        bool, Option("--new-links", help="Make a new card, and new links for every game.")
    ] = False,
    lang: Annotated[str | None, Option(help="en or ru. Default: the settings'.")] = None,
    as_json: JsonFlag = False,
) -> None:
    """Let phones begin, resume and join games, by one link that never changes."""
    from companion.engine.text.language import Language
    from companion.storage import settings
    from companion.web.connections import listen
    from companion.web.lobby.card import Card, card_secret
    from companion.web.lobby.host import Host
    from companion.web.lobby.server import serving_lobby

    folder = settings.data_folder()
    lang = lang or settings.load(folder).language
    with Language(lang).speaking():
        if not only_card:
            listen(address, [port]).close()  # so that a refusal leaves the old links as they are
        card = Card(address, port, card_secret(folder, renew=new_links))
        if only_card:
            _print_card(card.links(), address, lang, as_json=as_json)
            return
        table = Host(folder, address)
        with until_interrupted(), serving_lobby(table, card):
            _print_card(card.links(), address, lang, as_json=as_json)
            try:
                table.run()
            finally:
                table.close_game()


def _print_card(links: list[str], address: str, lang: str, *, as_json: bool) -> None:
    from companion.cli.play.serving import print_code
    from companion.engine.text.language import Language
    from companion.web.camera import is_loopback

    if as_json:
        print_json({"card": links})
        return
    t = Language(lang)
    titles = (
        t("Join the table's Wi-Fi, and scan this code."),
        t("If that opens nothing, scan this one."),
    )
    for title, link in zip(titles, links, strict=False):
        print(title, link, sep="\n")
        print_code(link)
    if is_loopback(address):
        print(t("Only this device can open these. For phones, add --host 0.0.0.0."))
    print(t("Whoever has the link can take any seat. Its page has a card to print."), flush=True)
