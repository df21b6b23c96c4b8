import os
from datetime import UTC, datetime, timedelta
from ipaddress import ip_address

import pytest
from cryptography import x509
from cryptography.x509.oid import ExtendedKeyUsageOID

from companion.engine.errors import UserError
from companion.web.certificate import host_for, self_signed

HOME = "192.168.1.5"


def made(folder, host=HOME, days_on=0):
    path, _ = self_signed(folder, host, datetime.now(UTC) + timedelta(days_on))
    return x509.load_pem_x509_certificate(path.read_bytes())


def test_it_meets_apples_terms_and_is_private(tmp_path):
    certificate = made(tmp_path)

    def extension(kind):
        return certificate.extensions.get_extension_for_class(kind).value

    assert list(extension(x509.SubjectAlternativeName)) == [x509.IPAddress(ip_address(HOME))]
    assert list(extension(x509.ExtendedKeyUsage)) == [ExtendedKeyUsageOID.SERVER_AUTH]
    assert not extension(x509.BasicConstraints).ca
    assert certificate.signature_hash_algorithm.name == "sha256"
    assert certificate.not_valid_after_utc - certificate.not_valid_before_utc <= timedelta(825)
    if os.name == "posix":
        assert (tmp_path / "certificate.pem").stat().st_mode & 0o077 == 0


@pytest.mark.parametrize(
    ("host", "days_on", "is_kept"),
    [(HOME, 800, True), (HOME, 819, False), (HOME, -30, False), ("192.168.1.6", 0, False)],
)
def test_it_is_kept_until_its_dates_or_address_are_wrong(tmp_path, host, days_on, is_kept):
    assert (made(tmp_path) == made(tmp_path, host, days_on)) is is_kept


def test_one_that_has_lost_its_key_is_refused_or_made_anew(tmp_path):
    first, path = made(tmp_path), tmp_path / "certificate.pem"
    path.write_text(path.read_text("utf-8").partition("-----BEGIN PRIVATE")[0], "utf-8")
    with pytest.raises(UserError, match="a certificate and its key"):
        host_for((path, path), HOME)
    assert made(tmp_path) != first


@pytest.mark.parametrize("name", [HOME, "table.example"])
def test_links_name_the_host_that_the_users_certificate_is_for(tmp_path, name):
    assert host_for(self_signed(tmp_path, name), HOME) == name
