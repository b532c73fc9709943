"""Saves and restores, through `fedwarp serve`."""

from works import hand_over, owner_and_buyer


def save(federates, label):
    federates[0].save(label)
    for federate in federates:
        assert federate.expect("save")[1] == label.encode()
        federate.save_begun()
        assert federate.is_quiet()
        federate.save_complete()
    for federate in federates:
        federate.expect("saved")


def restore(federates, label):
    federates[0].restore(label)
    federates[0].expect("restore_granted")
    for federate in federates:
        federate.expect("restore_begun")
        assert federate.expect("restore")[3] == federate.handle
        federate.restore_complete()
    for federate in federates:
        federate.expect("restored")


def test_a_save_is_restored_by_another_server_and_stays_in_its_folder(serve, tmp_path):
    owner, buyer, tank, levels = owner_and_buyer(serve("--saves", "in/here").create())
    save([owner, buyer], "../../out")
    hand_over(owner, buyer, tank, levels)
    restore([buyer, owner], "../../out")
    assert (owner.is_owned(tank, owner.level), buyer.is_owned(tank, owner.level)) == (1, 0)
    assert all(path.parts[:2] == ("in", "here")[:len(path.parts)]
               for path in (path.relative_to(tmp_path) for path in tmp_path.rglob("*")))

    server = serve("--saves", "in/here").create()
    buyer, owner = server.join("buyer"), server.join("owner")
    restore([buyer, owner], "../../out")
    hand_over(owner, buyer, tank, levels)


def test_a_restore_fails_if_another_federate_has_the_handle(serve):
    server = serve("--seats", 2).create()
    first = server.join("a")
    save([first], "x")
    first.leave()
    other = server.join("c")
    assert other.handle == first.handle
    other.restore("x")
    assert other.until(20)[-1][1][1] == 0
    server.expect("the handle of 'c' of the type 'test', with float64 time, was that of 'a'")


def test_a_save_fails_when_a_federate_dies_in_it(serve):
    server = serve("--lost-timeout", 0).create()
    first, second = server.join("a"), server.join("b")
    first.save("x")
    second.expect("save")
    second.socket.close()
    assert first.until("not_saved")[-1][1][1] == 2
    save([first], "x")
