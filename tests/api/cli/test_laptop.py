"""The shortcut, a second start, and the hall's network."""

import os
import re
import signal
import socket
import subprocess
from configparser import ConfigParser
from ipaddress import IPv4Address, IPv4Interface

import pytest

from api.cli import lan_address
from api.cli.commands.shortcut import Launch, for_linux, for_macos, for_windows
from api.settings import Settings
from api.wiring import Custode
from domain.errors import Unavailable
from tests.association import Association, tale_record
from tests.processes import Process, Server, until

AWKWARD = 'l\'archivio di Niccolò & "co" $HOME `id` 100%f \\n;'


def interfaces(*described):
    return [lan_address.Interface(name, IPv4Interface(address)) for name, address in described]


@pytest.fixture
def browsed(tmp_path, monkeypatch):
    """Gives the pages that the browser was asked to open."""
    (pages := tmp_path / "pages").touch()
    (browser := tmp_path / "browser").write_text(f'#!/bin/sh\necho "$1" >> {pages}\n')
    browser.chmod(0o755)
    monkeypatch.setenv("BROWSER", str(browser))
    return lambda: pages.read_text().split()


def command_of(desktop_entry):
    """Undoes the specification's two layers of escapes."""
    (parser := ConfigParser(interpolation=None)).read_string(desktop_entry)
    value = re.sub(r"\\(\\)|%(%)", r"\1\2", parser["Desktop Entry"]["Exec"])
    return ["sh", "-c", re.sub(r"\\(.)", r"\1", re.fullmatch(r'sh -c "((?:\\["`$\\]|[^"`$\\])*)"', value)[1])]


def test_the_shortcut_starts_the_archive_that_it_was_made_for_and_then_only_opens_it(tmp_path, browsed):
    (tmp_path / "Desktop").mkdir()
    settings, home = (
        Settings(data=tmp_path / AWKWARD),
        {"HOME": str(tmp_path), "XDG_DATA_HOME": "", "XDG_CONFIG_HOME": ""},
    )
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    assert Process(settings, tmp_path, "shortcut", "--port", port, **home).wait() == 0
    entry = (tmp_path / "Desktop" / "custode.desktop").read_text("utf-8")
    assert (tmp_path / ".local/share/applications/custode.desktop").read_text("utf-8") == entry

    with subprocess.Popen(command_of(entry), stdin=subprocess.DEVNULL, start_new_session=True) as window:
        try:
            until(browsed)
            second = Process(settings, tmp_path, "serve", "--open", "--port", port)
            assert (second.wait(), window.poll()) == (0, None)
        finally:
            os.killpg(window.pid, signal.SIGHUP)

    assert [page.startswith(f"http://127.0.0.1:{port}/link/") for page in browsed()] == [True, True]
    until(lambda: [file.name for file in settings.data.iterdir()] == ["custode.sqlite3"])


@pytest.mark.parametrize(
    "shell", [lambda launch: command_of(for_linux(launch)), lambda launch: ["sh", "-c", for_macos(launch)]]
)
def test_a_folders_name_stays_text_in_a_shortcut(shell):
    launch = Launch({"CUSTODE_DATA": AWKWARD}, ["printenv", "CUSTODE_DATA"])

    assert subprocess.check_output(shell(launch), encoding="utf-8") == f"{AWKWARD}\n"


def test_the_windows_shortcut_reads_accents_and_takes_no_name_for_a_variable():
    launch = Launch({"CUSTODE_DATA": r"C:\Niccolò & %PATH%"}, [r"C:\Program Files\python.exe", "-m", "api.cli"])

    assert for_windows(launch).split("\r\n")[1:] == [
        "chcp 65001 >nul",
        "title Custode",
        r'set "CUSTODE_DATA=C:\Niccolò & %%PATH%%"',
        r'"C:\Program Files\python.exe" -m api.cli || pause',
        "",
    ]


def test_no_shortcut_holds_a_databases_password(tmp_path):
    settings = Settings(database_url=f"postgresql://custode:segreto@/archive?host={tmp_path}")

    made = Process(settings, tmp_path, "shortcut", HOME=str(tmp_path), XDG_DATA_HOME="")

    assert (made.wait(), "password" in made.log, list(tmp_path.rglob("*.desktop"))) == (1, True, [])


def test_a_second_start_says_who_has_the_port_and_never_opens_another_archive(tmp_path, browsed):
    ours, other = Settings(data=tmp_path / "ours"), Settings(data=tmp_path / "other")

    with Server(ours, tmp_path) as server:
        server.client().get("/healthz")
        for settings, options, told in (
            (ours, [], f"already runs on port {server.port}, at {server.address}/"),
            (ours, ["--open", "--lan"], "without --lan"),
            (other, ["--open"], "another archive"),
        ):
            second = Process(settings, tmp_path, "serve", "--port", server.port, *options)
            assert (second.wait(), told in second.log) == (1, True), second.log

    assert (browsed(), other.data.exists()) == ([], False)


LAPTOPS = {
    "192.168.1.23": [
        ("lo", "127.0.0.1/8"),
        ("docker0", "172.17.0.1/16"),
        ("enp3s0", "10.0.0.4/24"),
        ("wlp2s0", "192.168.1.23/24"),
    ],
    "172.20.10.2": [("utun3", "10.8.0.2/24"), ("bridge101", "169.254.3.1/16"), ("en0", "172.20.10.2/28")],
    "192.168.0.9": [
        ("Hyper-V Virtual Ethernet Adapter", "172.29.0.1/20"),
        ("Intel(R) Wi-Fi 6 AX201", "169.254.7.7/16"),
        ("Corporate tunnel", "10.1.2.3/32"),
        ("Realtek PCIe GbE Family Controller", "192.168.0.9/24"),
    ],
    "192.168.137.1": [
        ("Intel(R) Wi-Fi 6", "10.0.0.4/24"),
        ("Microsoft Wi-Fi Direct Virtual Adapter", "192.168.137.1/24"),
    ],
    "169.254.9.9": [("virbr0", "192.168.122.1/24"), ("eth0", "169.254.9.9/16")],
}


@pytest.mark.parametrize("address", LAPTOPS)
def test_phones_are_given_the_address_that_they_can_reach(address):
    assert lan_address.choose(interfaces(*LAPTOPS[address]), None)[0].address.ip == IPv4Address(address)


def test_another_of_the_machines_addresses_can_be_chosen_but_no_strange_one():
    found = interfaces(*LAPTOPS["192.168.1.23"])

    assert lan_address.choose(found, IPv4Address("10.0.0.4"))[0].name == "enp3s0"
    with pytest.raises(Unavailable, match=r"It has 192\.168\.1\.23 \(wlp2s0\), 10\.0\.0\.4"):
        lan_address.choose(found, IPv4Address("10.0.0.5"))
    with pytest.raises(Unavailable, match="no network"):
        lan_address.choose(found[:1], None)


def test_the_addresses_are_listed_without_a_socket_or_a_look_up(monkeypatch):
    for name in ("socket", "getaddrinfo", "gethostbyname"):
        monkeypatch.delattr(socket, name)

    assert IPv4Interface("127.0.0.1/8") in [each.address for each in lan_address.interfaces()]


def in_a_hall():
    lan_address.interfaces = lambda: interfaces(*LAPTOPS["192.168.1.23"])


def test_with_lan_seat_links_lead_to_the_halls_address_while_the_laptop_stays_on_its_own(tmp_path, browsed):
    with Custode(Settings()) as custode:
        ours = Association(custode)
        game, member = ours.add(tale_record()), ours.bearer("member")

    with Server(Settings(), tmp_path, "--lan", "--open", prepare=in_a_hall) as server:
        link = server.client(member).post(f"/api/v1/games/{game}/seats", json={"player": "Anna"}).json()["link"]

        assert link.startswith(f"http://192.168.1.23:{server.port}/seat/")
        assert until(browsed)[0].startswith(f"http://127.0.0.1:{server.port}/")
    assert [
        each for each in ("wlp2s0", "10.0.0.4 (enp3s0)", "--lan-address", "plain HTTP") if each not in server.log
    ] == []
