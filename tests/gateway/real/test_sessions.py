"""Federates that die, and those that must prove who they are."""

import subprocess

import pytest

from programs import FOM, address_of, federate_command
from puppets import Federate, Refused


def test_the_others_go_on_when_a_federate_dies(client, start, connect):
    address = address_of(start("fedwarp", "serve", "--listen", "127.0.0.1:0", "--lost-timeout", 0.2))
    process = start(*federate_command("puppet", client))
    doomed, survivor = Federate(process, int(client[-4:]), address), connect(address)
    doomed.createFederationExecution("works", FOM)
    for name, federate in (("doomed", doomed), ("survivor", survivor)):
        federate.joinFederationExecution(name, "puppet", "works")
        federate.look_up("ObjectClass", "Tank", "Level")
    doomed.publishObjectClassAttributes("Tank", ["Level"])
    doomed.register("tank", "Tank")
    doomed.regulate(1)
    survivor.constrain()
    survivor.subscribeObjectClassAttributes("Tank", ["Level"])
    survivor.expect("discoverObjectInstance", text="tank")
    survivor.timeAdvanceRequest(5)
    survivor.expect_nothing()
    process.process.kill()
    survivor.expect("removeObjectInstance", instance="tank")
    survivor.expect("timeAdvanceGrant", time=5)


@pytest.mark.parametrize("edition", [2010, 2025])
def test_java_connects_with_tls_and_a_password(edition, start, tmp_path):
    for line in ("openssl req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out server.pem -subj /CN=127.0.0.1 "
                 "-addext subjectAltName=IP:127.0.0.1",
                 "keytool -importcert -noprompt -file server.pem -keystore trusted.p12 -storepass public"):
        subprocess.run(line.split(), cwd=tmp_path, check=True, capture_output=True)
    (tmp_path / "password").write_text("sesäme\n")
    address = address_of(start("fedwarp", "serve", "--listen", "127.0.0.1:0", "--tls-certificate", "server.pem",
                               "--tls-key", "key.pem", "--password-file", "password"))
    java, *rest = federate_command("puppet", f"java-{edition}")
    puppet = start(java, "-DFedPro.connect.protocol=tls", "-Djavax.net.ssl.trustStore=trusted.p12",
                   "-Djavax.net.ssl.trustStorePassword=public", *rest)
    refusal = "ConnectionFailed.*password" if edition == 2010 else "Unauthorized|InvalidCredentials"
    for wrong in ([], ["barley"]):
        with pytest.raises(Refused, match=refusal):
            Federate(puppet, edition, address, *wrong)
    federate = Federate(puppet, edition, address, "sesäme")
    federate.createFederationExecution("works", FOM)
    federate.joinFederationExecution("anna", "puppet", "works")
    federate.regulate(1)
    federate.leave()
