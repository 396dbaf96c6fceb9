"""Checksums of files, and short digests for the names of things."""

import hashlib
from pathlib import Path


def digest(path: Path, algorithm: str = "sha256") -> str:
    """A file's checksum, as ALGORITHM:HEX."""
    with path.open("rb") as stream:
        found = hashlib.file_digest(stream, lambda: hashlib.new(algorithm, usedforsecurity=False))
    return f"{algorithm}:{found.hexdigest()}"


def short_digest(text: str, length: int = 12) -> str:
    """The start of the text's SHA-256, in hex. Stored names and rules' params depend on it."""
    return hashlib.sha256(text.encode()).hexdigest()[:length]
