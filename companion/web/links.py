"""Who may come in: each link's role, and its secret."""

import secrets
from enum import StrEnum

from companion.engine.rules.record import Record

_SECRET_BYTES = 16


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


TABLE_ROLE, WATCH_ROLE, CAMERA_ROLE = Role(Kind.TABLE), Role(Kind.WATCH), Role(Kind.CAMERA)


class Links:
    """A secret for each seat, for the table, for watchers and for a camera."""

    def __init__(self, players: int) -> None:
        seats = (Role(Kind.SEAT, seat) for seat in range(1, players + 1))
        self.roles = (*seats, TABLE_ROLE, WATCH_ROLE, CAMERA_ROLE)
        self._secrets = {role: secrets.token_urlsafe(_SECRET_BYTES) for role in self.roles}

    def secret_of(self, role: Role) -> str:
        return self._secrets[role]

    def role_of(self, secret: str) -> Role | None:
        """Find whose secret this is, in a time that does not depend on how near a guess is."""
        given = secret.encode()
        matches = (
            it for it in self.roles if secrets.compare_digest(self._secrets[it].encode(), given)
        )
        return next(matches, None)
