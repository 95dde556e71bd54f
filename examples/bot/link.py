"""From a borough:// link to an open WebSocket, and the secret to show there."""
import hashlib
import hmac
import ipaddress
import os
import secrets
import ssl
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import parse_qsl, unquote, urlsplit

from cryptography import x509
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from websockets.client import WebSocketClientProtocol, connect

DEFAULT_PORT = 7420
MAX_MESSAGE_BYTES = 16 << 20
SECRET_BYTES = 32


class WrongServer(Exception):
    """The server's key is not the one in the link."""


@dataclass(frozen=True)
class Link:
    host: str
    port: int
    city: str
    pin: str
    key: str = field(repr=False)

    @staticmethod
    def parse(text: str) -> "Link":
        url = urlsplit(text.strip())
        if url.scheme != "borough" or not url.hostname:
            raise ValueError("A link looks like borough://HOST:PORT/CITY#key=KEY")
        fragment = dict(parse_qsl(url.fragment))
        return Link(url.hostname, url.port or DEFAULT_PORT, unquote(url.path.strip("/")),
                    pin=fragment.get("pin", "").lower(), key=fragment.get("key", ""))

    @property
    def address(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def fingerprint(certificate: bytes) -> str:
    key = x509.load_der_x509_certificate(certificate).public_key()
    encoded = key.public_bytes(Encoding.DER, PublicFormat.SubjectPublicKeyInfo)
    return hashlib.sha256(encoded).hexdigest()


async def open_socket(link: Link) -> WebSocketClientProtocol:
    if not link.pin and is_loopback(link.host):
        return await connect(f"ws://{link.address}/", max_size=MAX_MESSAGE_BYTES)

    tls = ssl.create_default_context()
    tls.minimum_version = ssl.TLSVersion.TLSv1_3
    if link.pin:  # It takes the place of names and authorities.
        tls.check_hostname = False
        tls.verify_mode = ssl.CERT_NONE
    socket = await connect(f"wss://{link.address}/", ssl=tls, max_size=MAX_MESSAGE_BYTES)
    certificate = socket.transport.get_extra_info("ssl_object").getpeercert(binary_form=True)
    if link.pin and fingerprint(certificate) != link.pin:
        await socket.close()
        raise WrongServer(f"The key of {link.address} does not match the link's pin.")
    return socket


def secret_for(link: Link, file: Path) -> bytes:
    """Each server is shown another secret, so that none can pose as the bot at the others."""
    if not file.exists():
        file.parent.mkdir(parents=True, exist_ok=True)
        with open(os.open(file, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600), "wb") as new:
            new.write(secrets.token_bytes(SECRET_BYTES))
    kept = file.read_bytes()
    if len(kept) != SECRET_BYTES:
        raise ValueError(f"{file} is not a secret of {SECRET_BYTES} bytes.")
    return hmac.digest(kept, (link.pin or link.address).encode(), "sha256")
