"""What a program could import from a release, it can still import.

`released_imports.txt` lists every module of 1.0.0, each with the names that its docs, tests, bench and tools
took from it. Lines are only ever added.
"""

import ast
import subprocess
import sys
from importlib import import_module
from pathlib import Path

from app.moved import MOVED

ROOT = Path(__file__).parents[1]
RELEASED = [line.split() for line in (ROOT / "tests" / "released_imports.txt").read_text().splitlines()]


def test_every_released_module_and_name_imports_in_a_fresh_interpreter():
    lines = [
        f"from {module} import {', '.join(names)}" if names else f"import {module}"
        for module, *names in RELEASED
    ]
    done = subprocess.run([sys.executable, "-c", "\n".join(lines)], cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


def test_an_old_name_is_the_new_thing_itself():
    for old, new in MOVED.items():
        (old_path, _, old_name), (new_path, _, new_name) = old.partition(":"), new.partition(":")
        before, after = import_module(old_path), import_module(new_path)
        names = [old_name] if old_name else [name for name in vars(after) if name[0].isupper()]
        for name in names:
            assert getattr(before, name) is getattr(after, new_name or name)


def test_patching_an_old_name_patches_the_new(monkeypatch):
    monkeypatch.setattr("app.tables.hall.POLL_GAP", 3600)
    assert import_module("app.tables.runtime.sync").POLL_GAP == 3600
    monkeypatch.undo()
    assert import_module("app.tables.runtime.sync").POLL_GAP == 3


def test_our_own_code_uses_no_old_path():
    def gone(path):
        return path in MOVED and not (ROOT / path.replace(".", "/")).is_dir()

    for file in (
        file
        for folder in ("app", "bench", "soak", "tests", "tools")
        for file in (ROOT / folder).rglob("*.py")
    ):
        for node in ast.walk(ast.parse(file.read_text("utf-8"))):
            for name in [alias.name for alias in node.names] if isinstance(node, ast.ImportFrom) else ():
                is_submodule = (ROOT / node.module.replace(".", "/") / f"{name}.py").exists()
                assert is_submodule or node.module not in MOVED, f"{file} imports from {node.module}"
                assert not gone(f"{node.module}.{name}"), f"{file} imports {name}"
                assert f"{node.module}:{name}" not in MOVED, f"{file} imports {name}"


def test_importing_an_old_path_replaces_no_name_of_its_package():
    """Python stores each module in its package under its own name, whatever was there."""
    check = f"""
from importlib import import_module
paths = [path.rpartition(".") for path in {[path for path in MOVED if ":" not in path]}]
held = [(vars(import_module(package)), name) for package, _, name in paths]
print(*(name for names, name in held if name in names and not hasattr(names[name], "__spec__")))
"""
    done = subprocess.run([sys.executable, "-c", check], cwd=ROOT, capture_output=True, text=True, check=True)
    assert done.stdout.split() == []
