"""The certificate that HTTPS needs: one that we make and keep, or the user's own.

Ours is signed by nobody, so a browser warns of it once. It meets Apple's terms for a server's
certificate (SHA-2, alternative names, the purpose "server", 825 days at most), and is no authority:
a phone that accepts it trusts it for nothing else.
"""

from datetime import UTC, datetime, timedelta
from ipaddress import ip_address
from pathlib import Path

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.x509.oid import ExtendedKeyUsageOID, NameOID

from companion.engine.errors import UserError
from companion.storage.settings import changing, write_whole
from companion.web.server import CertificateAndKey, tls_context

FILE = "certificate.pem"
_LASTS = timedelta(days=820)
_MARGIN = timedelta(days=2)  # for a phone's clock that is wrong, and a game that goes on


def self_signed(folder: Path, host: str, now: datetime | None = None) -> CertificateAndKey:
    """Give the data folder's certificate for an address or a name.

    It is made anew only if it is missing, damaged, out of date or for another host, since every
    phone must then accept it again. Only its owner can read the file, which holds the key too.
    """
    path, name, now = folder / FILE, _name_of(host), now or datetime.now(UTC)
    with changing(path):
        if not _is_good(path, name, now):
            write_whole(path, _new_pem(name, now))
    return path, path


def host_for(certificate: CertificateAndKey, address: str) -> str:
    """Give the host that links must name, for browsers to trust the user's certificate.

    That is our address if the certificate has it, and otherwise its first name with no wildcard.
    Raises UserError if the files cannot serve.
    """
    names = _names_in(_read(certificate))
    hosts = (it.value for it in names if isinstance(it, x509.DNSName) and "*" not in it.value)
    return address if _name_of(address) in names else next(hosts, address)


def _read(certificate: CertificateAndKey) -> x509.Certificate:
    tls_context(*certificate)
    try:
        return x509.load_pem_x509_certificate(certificate[0].read_bytes())
    except (OSError, ValueError):
        raise UserError("The certificate {path} cannot be read.", path=certificate[0]) from None


def _name_of(host: str) -> x509.GeneralName:
    try:
        return x509.IPAddress(ip_address(host))
    except ValueError:
        return x509.DNSName(host.encode("idna").decode())


def _names_in(certificate: x509.Certificate) -> list[x509.GeneralName]:
    values = (extension.value for extension in certificate.extensions)
    return [name for it in values if isinstance(it, x509.SubjectAlternativeName) for name in it]


def _is_good(path: Path, name: x509.GeneralName, now: datetime) -> bool:
    try:
        kept = _read((path, path))
    except UserError:
        return False
    is_in_date = kept.not_valid_before_utc <= now <= kept.not_valid_after_utc - _MARGIN
    return is_in_date and name in _names_in(kept)


def _new_pem(name: x509.GeneralName, now: datetime) -> str:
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
        .add_extension(x509.SubjectAlternativeName([name]), critical=False)
        .add_extension(x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]), critical=False)
        .add_extension(x509.BasicConstraints(ca=False, path_length=None), critical=True)
        .sign(key, hashes.SHA256())
    )
    pem = serialization.Encoding.PEM
    secret = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    return (certificate.public_bytes(pem) + secret).decode()
