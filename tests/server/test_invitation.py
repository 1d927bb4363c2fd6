import socket
from types import SimpleNamespace

import psutil
import pytest
import segno

from rules_explorer.cli.main import main
from rules_explorer.server.invitation import (
    host_for_this_machine,
    hosts_for_phones,
    print_invitation,
)


@pytest.fixture(autouse=True)
def networks(monkeypatch):
    addresses = ("127.0.0.1", "172.17.0.1", "169.254.3.4", "192.168.1.20")
    entries = [SimpleNamespace(family=socket.AF_INET, address=each) for each in addresses]
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: {"all": entries})


def test_the_home_networks_address_comes_first():
    assert hosts_for_phones("0.0.0.0") == ["192.168.1.20", "172.17.0.1"]
    assert hosts_for_phones("172.17.0.1") == ["172.17.0.1"]
    assert hosts_for_phones("127.0.0.1") == []


def test_a_browser_is_given_one_address():
    told = map(host_for_this_machine, ("0.0.0.0", "", "::", "::1", "172.17.0.1"))
    assert list(told) == ["127.0.0.1", "127.0.0.1", "[::1]", "[::1]", "172.17.0.1"]


def test_the_code_holds_the_whole_address_and_has_its_own_colors(capsys, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    segno.make("http://192.168.1.20:8867/odds/", micro=False).terminal(compact=True)
    white_on_black = "\x1b[38;5;231;48;5;16m{}\x1b[0m\n"
    code = "".join(map(white_on_black.format, capsys.readouterr().out.splitlines()))
    print_invitation("0.0.0.0", 8867, "/odds/")
    assert f"open http://192.168.1.20:8867/odds/\n{code}" in capsys.readouterr().out


def test_a_table_needs_a_seat(capsys):
    assert main(["app", "--max-players", "0"]) == 2
    assert "--max-players 0 is not allowed" in capsys.readouterr().err
