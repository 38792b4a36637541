"""The room's Ed25519 key pair, in the PEM files that OpenSSL also reads and writes."""

import os
import re
from collections.abc import Callable
from io import BytesIO
from pathlib import Path
from typing import Final

from cryptography.exceptions import UnsupportedAlgorithm
from cryptography.hazmat.primitives import serialization as pem
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey

from tallador.histories.detect import opened
from tallador.histories.record import Unreadable
from tallador.histories.source import lines_of
from tallador.text.errors import BadInput, located
from tallador.text.words import Text

_MOST_BYTES: Final = 16_384

_EXISTS = Text(
    "{path} already exists, and a key is never overwritten.", "{path} ya existe, y una clave nunca se sobrescribe."
)
_CANNOT_WRITE = Text("{path} cannot be written ({detail}).", "No se puede escribir {path} ({detail}).")
_NAMED_PUBLIC = Text(
    "The public key takes the name that ends in .pub. Give the private key another, such as room.key.",
    "La clave pública lleva el nombre que termina en .pub. Dale otro a la privada, por ejemplo sala.key.",
)
_NOT_PRIVATE = Text(
    "This is not an Ed25519 private key. `tallador seal --new-key FILE` makes one.",
    "Esta no es una clave privada Ed25519. `tallador seal --new-key ARCHIVO` crea una.",
)
_NOT_PUBLIC = Text(
    "This is not an Ed25519 public key. Give the room's .pub file, or the key's 64 hexadecimal digits.",
    "Esta no es una clave pública Ed25519. Indicá el archivo .pub de la sala, o los 64 dígitos hexadecimales de la "
    "clave.",
)
_LOCKED = Text(
    "The passphrase of this key is wrong or missing. Type it when asked, or set TALLADOR_KEY_PASSPHRASE.",
    "La contraseña de esta clave es incorrecta o falta. Escribila cuando se pida, o definí TALLADOR_KEY_PASSPHRASE.",
)


def digits_of(key: Ed25519PublicKey) -> str:
    return key.public_bytes_raw().hex()


def create_key(name: str, passphrase: str = "") -> tuple[Path, str]:
    """Writes the private key for its owner's eyes only, and the public one beside it. Returns that file and key."""
    private = Path(name)
    if not private.name or private.suffix.lower() == ".pub":
        raise BadInput(_NAMED_PUBLIC.of())
    public, key = private.with_suffix(".pub"), Ed25519PrivateKey.generate()
    lock = pem.BestAvailableEncryption(os.fsencode(passphrase)) if passphrase else pem.NoEncryption()
    _write_new(private, key.private_bytes(pem.Encoding.PEM, pem.PrivateFormat.PKCS8, lock), 0o600)
    try:
        _write_new(public, key.public_key().public_bytes(pem.Encoding.PEM, pem.PublicFormat.SubjectPublicKeyInfo))
    except BadInput:
        private.unlink()
        raise
    return public, digits_of(key.public_key())


def _write_new(path: Path, content: bytes, mode: int = 0o644) -> None:
    try:
        with open(path, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as target:
            target.write(content)
    except FileExistsError:
        raise BadInput(_EXISTS.of(path=str(path))) from None
    except OSError as error:
        raise BadInput(_CANNOT_WRITE.of(path=str(path), detail=error.strerror)) from None


def read_private_key(name: str, passphrase: Callable[[], str]) -> Ed25519PrivateKey:
    """`passphrase` is called only for a key that has one."""
    content = _content(name)
    locked = b"ENCRYPTED PRIVATE KEY" in content
    try:
        key = pem.load_pem_private_key(content, os.fsencode(passphrase()) if locked else None)
    except (ValueError, TypeError, UnsupportedAlgorithm):
        raise BadInput(located(name, None, (_LOCKED if locked else _NOT_PRIVATE).of())) from None
    if not isinstance(key, Ed25519PrivateKey):
        raise BadInput(located(name, None, _NOT_PRIVATE.of()))
    return key


def read_public_key(name: str) -> str:
    """Its 64 digits, from a PEM file, from a file that holds just them, or from `name` itself."""
    digits = _as_digits(name)
    if digits is not None:
        return digits
    content = _content(name)
    try:
        key = pem.load_pem_public_key(content)
    except (ValueError, UnsupportedAlgorithm):
        digits = _as_digits(content.decode(errors="replace"))
    else:
        digits = digits_of(key) if isinstance(key, Ed25519PublicKey) else None
    if digits is None:
        raise BadInput(located(name, None, _NOT_PUBLIC.of()))
    return digits


def _as_digits(text: str) -> str | None:
    digits = "".join(text.split()).lower()
    return digits if re.fullmatch("[0-9a-f]{64}", digits) else None


def _content(name: str) -> bytes:
    """As text in any encoding: a key may have been through Notepad or a mail."""
    try:
        with opened(name) as stream:
            lines = lines_of(BytesIO(stream.read(_MOST_BYTES)))
            return "\n".join(line.strip() for _, line in lines if line.strip()).encode(errors="replace")
    except Unreadable as problem:
        raise BadInput(located(name, None, problem.cause)) from None
