"""BOINC's XML and signatures, for the stand-ins that play its server."""

import hashlib
import subprocess

KEY_BYTES = 128
PLATFORM = "x86_64-pc-linux-gnu"


def tag(element, *content, **children):
    parts = [*map(str, content), *(tag(name, value) for name, value in children.items())]
    if len(parts) == 1 and not children:
        return f"<{element}>{parts[0]}</{element}>"
    return "\n".join([f"<{element}>", *parts, f"</{element}>"])


def file_info(name, content, url, *more):
    return tag("file_info", *more, name=name, url=url, nbytes=len(content),
               md5_cksum=hashlib.md5(content).hexdigest())


def hex_block(data):
    return "".join(data[i:i + 32].hex() + "\n" for i in range(0, len(data), 32)) + ".\n"


def openssl(*arguments, data=None):
    return subprocess.run(["openssl", *arguments], input=data, capture_output=True,
                          check=True).stdout


class SigningKey:
    def __init__(self, path):
        self._path = path
        if not path.exists():
            openssl("genrsa", "-out", path, str(8 * KEY_BYTES))

    def public(self):
        modulus = openssl("rsa", "-in", self._path, "-noout", "-modulus").split(b"=")[1]
        numbers = bytes.fromhex(modulus.decode()) + (65537).to_bytes(KEY_BYTES, "big")
        return f"{8 * KEY_BYTES}\n{hex_block(numbers)}"

    def sign(self, content):
        digest = hashlib.md5(content).hexdigest().encode()
        return hex_block(openssl("pkeyutl", "-sign", "-inkey", self._path, data=digest))
