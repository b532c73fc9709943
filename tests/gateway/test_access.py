"""What is safe by default: addresses, TLS, passwords and modules."""

import io
import ssl
import struct
import zipfile

import pytest

from client import Refused, modules, values_of
from real.programs import FOM
from shell import run
from works import amount

TLS = "--tls-certificate cert.pem --tls-key key.pem"


def password(text):
    return "HLAplainTextPassword", struct.pack(">I", len(text)) + text.encode("utf-16-be")


def make_certificate(folder):
    run("openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout key.pem -out cert.pem "
        "-subj /CN=localhost -addext subjectAltName=DNS:localhost", folder)
    return ssl.create_default_context(cafile=folder / "cert.pem")


# None of the files exists, so not even a broken rule could make the server listen there.
@pytest.mark.parametrize("options", [TLS, "--password-file word", "--tls-certificate cert.pem --password-file word"])
@pytest.mark.parametrize("host", ["0.0.0.0", "[::]"])
def test_another_address_needs_tls_and_a_password(tmp_path, host, options):
    assert "needs TLS and a password" in run(f"timeout 20 fedwarp serve --listen '{host}:0' {options}", tmp_path, 1)


@pytest.mark.parametrize("line, status, cause", [
    ("serve --listen 127.0.0.1:99999", 1, "is not HOST:PORT"),
    ("serve --listen 0 --tls-key key.pem", 1, "go together"),
    (f"serve --listen 0 {TLS}", 1, "cannot use the certificate cert.pem: No such file"),
    ("serve --listen 0 --password-file none", 1, "cannot read the password file none"),
    ("serve --listen 0 --password-file /dev/null", 1, "must have one line"),
    ("serve --seats 0", 2, "--seats"),
    ("serve --port 1", 2, "not an option"),
    ("run phold --listen 0", 1, "has no federates"),
    ("run airspace --wait-for x", 1, "need --listen"),
])
def test_bad_options_are_named(tmp_path, line, status, cause):
    assert cause in run(f"timeout 20 fedwarp {line}", tmp_path, status)


def test_a_port_that_is_taken_is_named(serve, tmp_path):
    port = serve().address.split(":")[1]
    assert "Address already in use" in run(f"timeout 20 fedwarp serve --listen {port}", tmp_path, 1)


def test_tls_and_a_password(serve, tmp_path):
    trust = make_certificate(tmp_path)
    (tmp_path / "word").write_bytes("\ufeffopen sésame\r\n".encode())
    server = serve(*TLS.split(), "--password-file", "word")
    with pytest.raises((EOFError, ConnectionError, TimeoutError)):
        server.session()

    guesser = server.session(tls=trust)
    with pytest.raises(Refused, match="Unauthorized"):
        guesser.connect()
    with pytest.raises(Refused, match="NotConnected"):
        guesser.list_federations()
    for guess in "open", "open sésame!":
        with pytest.raises(Refused, match="Unauthorized"):
            guesser.connect_with_password(password(guess))
    assert guesser.is_closed()

    talker, listener = federates = server.session(tls=trust), server.session(tls=trust)
    with pytest.raises(Refused, match="Unauthorized"):
        listener.connect_with_settings(("", "", "API.version=IEEE 1516-2010\npassword="))
    talker.connect_with_password(password("open sésame"))
    listener.connect_with_settings(("", "", "API.version=IEEE 1516-2010\npassword=open sésame\nother=1"))
    talker.create("works", modules(FOM.read_bytes()))
    for federate in federates:
        federate.join_unnamed("test", "works")
    talker.drain = talker.interaction_class("Drain")
    talker.amount = talker.parameter(talker.drain, "Amount")
    talker.publish(talker.drain)
    listener.subscribe(talker.drain)
    large = bytes(range(250)) * 40000
    talker.send(*amount(talker, large), b"")
    assert listener.resume() == 0
    assert values_of(listener.expect("receive")[2]) == {talker.amount: large}


def zipped(*texts):
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as files:
        for number, text in enumerate(texts):
            files.writestr(f"../{number}.xml", text)
    return ([(None, archive.getvalue())],)


def test_modules_may_be_zipped_and_never_name_a_file(serve, tmp_path):
    federate = serve().session()
    federate.connect()
    (tmp_path / "secret").write_text("Hidden")
    doctype = f'<!DOCTYPE objectModel [<!ENTITY e SYSTEM "file://{tmp_path}/secret">]>'
    entity = FOM.read_text().replace("<objectModel", doctype + "<objectModel").replace("<name>Tank", "<name>&e;")
    for sent, cause in [
        (([(None, None, str(FOM))],), "CouldNotOpenFOM.*opens no path or URL"),
        (([(None, None, FOM.as_uri())],), "CouldNotOpenFOM.*opens no path or URL"),
        (([(None, b"PK")],), "CouldNotOpenFOM.*not a ZIP archive"),
        (zipped(b"", b""), "CouldNotOpenFOM.*not a ZIP archive of one file"),
        (zipped(bytes((64 << 20) + 1)), "CouldNotOpenFOM.*64 MiB"),
        (modules(b"<objectModel"), "ErrorReadingFOM: module.xml:1"),
        (modules(entity), "ErrorReadingFOM"),
    ]:
        with pytest.raises(Refused, match=cause) as refusal:
            federate.create("works", sent)
        assert "Hidden" not in str(refusal.value)
    federate.create("works", zipped(FOM.read_bytes()))
    federate.join_unnamed("test", "works")
    assert federate.object_class("Tank")
