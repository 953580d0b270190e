"""This machine's addresses on local networks, from its list of interfaces. Nothing is sent to find out."""

import re
from ipaddress import IPv4Address, IPv4Network

import ifaddr

# Virtual machines, containers and VPNs: by their names on Linux and macOS, and their descriptions on Windows.
_VIRTUAL = re.compile(
    r"^(docker|br-|bridge\d|veth|virbr|vmnet|vmenet|vnic|vboxnet|lx[cd]|incus|cni|podman|flannel|u?tun|tap"
    r"|wg|zt|feth|ham|ppp|ipsec)|virtual|vmware|hyper-v|tailscale|wireguard|zerotier|hamachi"
    r"|vpn|tunnel|loopback",
    re.IGNORECASE,
)
# VirtualBox's host-only network, Tailscale's range, and the one that proxy programs borrow.
_UNLIKELY = [IPv4Network(network) for network in ("192.168.56.0/24", "100.64.0.0/10", "198.18.0.0/15")]
_HOMES = [IPv4Network(network) for network in ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")]


def local_addresses() -> list[str]:
    """The one that a phone in the same room is likeliest to reach comes first."""
    found = [
        (_rank(adapter.nice_name, address), str(address))
        for adapter in ifaddr.get_adapters()
        for address in (IPv4Address(ip.ip) for ip in adapter.ips if isinstance(ip.ip, str))
        if not (address.is_loopback or address.is_link_local or address.is_unspecified)
    ]
    return list(dict.fromkeys(address for _, address in sorted(found)))


def _rank(adapter: str, address: IPv4Address) -> tuple[bool, ...]:
    return (
        bool(_VIRTUAL.search(adapter)) or any(address in network for network in _UNLIKELY),
        address.packed[-1] == 1,  # a network that this machine made for its own guests, most likely
        *(address not in network for network in _HOMES),
    )
