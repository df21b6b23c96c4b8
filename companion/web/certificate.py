"""The certificate that HTTPS needs: one that we make and keep, or the user's own.

Ours is signed by nobody, so a browser warns of it once. It meets Apple's terms for a server's
certificate (SHA-2, alternative names, the purpose "server", 825 days at most), and is no authority:
a phone that accepts it trusts it for nothing else.
"""

import ssl
from collections.abc import Collection
from datetime import UTC, datetime, timedelta
from ipaddress import ip_address
from pathlib import Path
from typing import NamedTuple, NoReturn

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.x509.oid import ExtendedKeyUsageOID, NameOID

from companion.engine.errors import UserError, cannot_use
from companion.storage.settings import changing, write_whole

FILE = "certificate.pem"
_LASTS = timedelta(days=820)
_MARGIN = timedelta(days=2)  # for a phone's clock that is wrong, and a game that goes on


class Certificate(NamedTuple):
    """A certificate's PEM file, and its key's if that is another."""

    file: Path
    key: Path | None = None

    def context(self) -> ssl.SSLContext:
        """Load it for a server. Raises UserError if it cannot serve."""

        def refuse_password() -> NoReturn:
            raise UserError(
                "The key in {path} has a password. Give one without.", path=self.key or self.file
            )

        for path in filter(None, self):
            try:
                path.open("rb").close()
            except OSError as error:
                raise cannot_use(path, error) from None
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        try:
            context.load_cert_chain(self.file, self.key, refuse_password)
        except ssl.SSLError:
            raise UserError(
                "{path} is not a certificate in PEM form, or the key is not its own.",
                path=self.file,
            ) from None
        return context

    def host_name(self) -> str | None:
        """Give the first name that it is for, leaving out addresses and wildcards."""
        names = _names_in(x509.load_pem_x509_certificate(self.file.read_bytes()))
        hosts = (it.value for it in names if isinstance(it, x509.DNSName))
        return next((host for host in hosts if "*" not in host), None)


def self_signed(folder: Path, hosts: Collection[str], now: datetime | None = None) -> Certificate:
    """Give the data folder's certificate for these addresses or names.

    It is made anew only if it is missing, damaged, out of date or for other hosts, since every
    phone must then accept it again. Only its owner can read the file, which holds the key too.
    """
    kept, now = Certificate(folder / FILE), now or datetime.now(UTC)
    names = [_name_of(host) for host in hosts]
    with changing(kept.file):
        if not _is_good(kept, names, now):
            write_whole(kept.file, _new_pem(names, now))
    return kept


def _name_of(host: str) -> x509.GeneralName:
    try:
        return x509.IPAddress(ip_address(host))
    except ValueError:
        return x509.DNSName(host.encode("idna").decode())


def _names_in(certificate: x509.Certificate) -> list[x509.GeneralName]:
    values = (extension.value for extension in certificate.extensions)
    return [name for it in values if isinstance(it, x509.SubjectAlternativeName) for name in it]


def _is_good(kept: Certificate, names: list[x509.GeneralName], now: datetime) -> bool:
    try:
        kept.context()
        found = x509.load_pem_x509_certificate(kept.file.read_bytes())
    except (UserError, ValueError):
        return False
    is_in_date = found.not_valid_before_utc <= now <= found.not_valid_after_utc - _MARGIN
    return is_in_date and set(names) <= set(_names_in(found))


def _new_pem(names: list[x509.GeneralName], now: datetime) -> str:
    key = ec.generate_private_key(ec.SECP256R1())
    us = x509.Name([x509.NameAttribute(NameOID.COMMON_NAME, "Tableside")])
    certificate = (
        x509.CertificateBuilder()
        .subject_name(us)
        .issuer_name(us)
        .public_key(key.public_key())
        .serial_number(x509.random_serial_number())
        .not_valid_before(now - _MARGIN)
        .not_valid_after(now + _LASTS)
        .add_extension(x509.SubjectAlternativeName(names), critical=False)
        .add_extension(x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]), critical=False)
        .add_extension(x509.BasicConstraints(ca=False, path_length=None), critical=True)
        .sign(key, hashes.SHA256())
    )
    pem = serialization.Encoding.PEM
    secret = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    return (certificate.public_bytes(pem) + secret).decode()
