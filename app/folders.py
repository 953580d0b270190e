"""Where the templates, static files and migrations are: in the package, or beside it in a checkout."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent
_HOME = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent

MIGRATIONS = _HOME / "migrations"
STATIC = _HOME / "static"
TEMPLATES = _HOME / "templates"
