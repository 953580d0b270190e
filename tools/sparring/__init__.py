"""Simple strategies that try to trick the Last Friday bots. docs/last-friday-bots.md has the results."""
