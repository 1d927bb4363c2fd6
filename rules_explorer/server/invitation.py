"""The app's address for phones, printed with a QR code."""

import socket
from ipaddress import ip_address

import psutil
import segno


def print_invitation(host: str, port: int, base_url: str) -> None:
    addresses = [f"http://{each}:{port}{base_url}" for each in hosts_for_phones(host)]
    if not addresses:
        print("Only this machine can open the app. For phones, add --host 0.0.0.0.", flush=True)
        return
    print(f"\nOn a phone on the same network, scan this or open {addresses[0]}")
    segno.make(addresses[0], micro=False).terminal(compact=True)
    for other in addresses[1:]:
        print(f"If that does not open, try {other}")
    print(flush=True)


def hosts_for_phones(host: str) -> list[str]:
    """The likeliest first: a home network's, before a container's or a tunnel's."""
    listening = ip_address(socket.getaddrinfo(host or "0.0.0.0", None)[0][4][0])
    if listening.is_loopback:
        return []
    if not listening.is_unspecified:
        return [f"[{host}]" if ":" in host else host]
    found = {
        ip_address(entry.address)
        for entries in psutil.net_if_addrs().values()
        for entry in entries
        if entry.family == socket.AF_INET
    }
    usable = [str(each) for each in found if not (each.is_loopback or each.is_link_local)]
    return sorted(usable, key=lambda each: (not each.startswith("192.168."), each))
