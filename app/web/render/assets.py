"""Static files, under an address that changes with their content so that browsers may keep them for ever."""

import gzip
from functools import lru_cache
from hashlib import sha256
from pathlib import Path

from starlette.responses import Response

from app.folders import STATIC
from app.tables.refusal import Unknown

TYPES = {
    ".css": "text/css",
    ".jpg": "image/jpeg",
    ".js": "text/javascript",
    ".json": "application/json",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".txt": "text/plain",
    ".woff2": "font/woff2",
}
ALREADY_PACKED = (".jpg", ".png", ".woff2")


class Assets:
    def __init__(self, prefix: str) -> None:
        self._files = {
            path.relative_to(STATIC).as_posix(): path
            for path in sorted(STATIC.rglob("*"))
            if path.suffix in TYPES
        }
        self.version = sha256(b"".join(path.read_bytes() for path in self._files.values())).hexdigest()[:6]
        self._base = f"{prefix}/static/{self.version}/"

    def address(self, path: str) -> str:
        return self._base + path

    def modules(self, folder: str) -> list[str]:
        """The addresses of a folder's scripts, for a page to fetch at once rather than import by import."""
        return [
            self.address(path)
            for path in self._files
            if path.startswith(f"{folder}/") and path.endswith(".js")
        ]

    def response(self, version: str, path: str, accepted_encodings: str) -> Response:
        if path not in self._files:
            raise Unknown("not_found", "There is no such file.")
        file = self._files[path]
        lasting = version == self.version
        headers = {
            "Cache-Control": "public, max-age=31536000, immutable" if lasting else "no-cache",
            "Content-Security-Policy": "default-src 'none'; style-src 'unsafe-inline'; img-src 'self' data:",
            "Vary": "Accept-Encoding",
        }
        if "gzip" in accepted_encodings and file.suffix not in ALREADY_PACKED:
            body = _packed(file, file.stat().st_mtime)
            return Response(
                body, headers=headers | {"Content-Encoding": "gzip"}, media_type=TYPES[file.suffix]
            )
        return Response(file.read_bytes(), headers=headers, media_type=TYPES[file.suffix])


@lru_cache(maxsize=512)
def _packed(file: Path, _modified: float) -> bytes:
    return gzip.compress(file.read_bytes(), mtime=0)
