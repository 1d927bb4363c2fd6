"""What a server prints: its address here, and the app's for phones, with a QR code."""

import io
import socket
from ipaddress import IPv4Address, IPv6Address, ip_address

import psutil
import segno
from rich.console import Console


def host_for_this_machine(host: str) -> str:
    """A server can listen on every address at once, but a browser has to be given one."""
    if _resolved(host).is_unspecified:
        host = "::1" if ":" in host else "127.0.0.1"
    return f"[{host}]" if ":" in host else host


def print_invitation(host: str, port: int, base_url: str) -> None:
    addresses = [f"http://{each}:{port}{base_url}" for each in hosts_for_phones(host)]
    if not addresses:
        print("Only this machine can open the app. For phones, add --host 0.0.0.0.")
        return
    print(f"\nOn a phone on the same network, scan this or open {addresses[0]}")
    _print_code(addresses[0])
    for other in addresses[1:]:
        print(f"If that does not open, try {other}")
    print()


def _print_code(address: str) -> None:
    """Its blocks are the light squares, so it takes colors that no terminal's theme changes."""
    blocks = io.StringIO()
    segno.make(address, micro=False).terminal(blocks, compact=True)
    console = Console(force_terminal=True, color_system="256", no_color=False)
    for line in blocks.getvalue().splitlines():
        console.out(line, style="color(231) on color(16)", highlight=False)


def hosts_for_phones(host: str) -> list[str]:
    """The likeliest first: a home network's, before a container's or a tunnel's."""
    listening = _resolved(host)
    if listening.is_loopback:
        return []
    if not listening.is_unspecified:
        return [host_for_this_machine(host)]
    found = {
        ip_address(entry.address)
        for entries in psutil.net_if_addrs().values()
        for entry in entries
        if entry.family == socket.AF_INET
    }
    usable = [str(each) for each in found if not (each.is_loopback or each.is_link_local)]
    return sorted(usable, key=lambda each: (not each.startswith("192.168."), each))


def _resolved(host: str) -> IPv4Address | IPv6Address:
    return ip_address(socket.getaddrinfo(host or "0.0.0.0", None)[0][4][0])
