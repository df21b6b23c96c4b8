"""Who may come in: each link's role, and its secret."""

import re
import secrets
from collections.abc import Iterable, Mapping
from enum import StrEnum

from companion.engine.rules.record import Record
from companion.storage.passwords import note_password

_SECRET_BYTES = 16
_SECRET = re.compile(r"[A-Za-z0-9_-]{22}")


class Kind(StrEnum):
    """What a link opens."""

    SEAT = "seat"
    TABLE = "table"
    WATCH = "watch"
    CAMERA = "camera"


class Role(Record):
    """What a link admits its holder as. Only a seat's has a `seat`."""

    kind: Kind
    seat: int | None = None

    @property
    def name(self) -> str:
        return f"{self.kind}{self.seat or ''}"


TABLE_ROLE, WATCH_ROLE, CAMERA_ROLE = Role(Kind.TABLE), Role(Kind.WATCH), Role(Kind.CAMERA)


class Links:
    """A secret for each seat, for the table, for watchers and for a camera.

    Those that were `kept`, by their roles' names, are used again. None ever shows in the fault log.
    """

    def __init__(self, players: int, kept: Mapping[str, str]) -> None:
        seats = (Role(Kind.SEAT, seat) for seat in range(1, players + 1))
        self.roles = (*seats, TABLE_ROLE, WATCH_ROLE, CAMERA_ROLE)
        self.secrets = {role.name: kept_or_new(kept.get(role.name, "")) for role in self.roles}

    def renewed(self, roles: Iterable[Role]) -> "Links":
        """Give links in which these roles have new secrets."""
        players = sum(role.kind is Kind.SEAT for role in self.roles)
        return Links(players, self.secrets | {role.name: "" for role in roles})

    def path_of(self, role: Role) -> str:
        """Give a role's link, without the host."""
        return f"{'/camera' if role == CAMERA_ROLE else ''}/{self.secrets[role.name]}"

    def role_of(self, secret: str) -> Role | None:
        """Find whose secret this is, in a time that does not depend on how near a guess is."""
        given, ours = secret.encode(errors="replace"), self.secrets
        matches = (it for it in self.roles if secrets.compare_digest(ours[it.name].encode(), given))
        return next(matches, None)


def kept_or_new(kept: str) -> str:
    """Give a secret that was kept, if it is one, or else a new one."""
    secret = kept if _SECRET.fullmatch(kept) else secrets.token_urlsafe(_SECRET_BYTES)
    note_password(secret)
    return secret
