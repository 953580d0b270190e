"""Lines of the log and the chat as HTML. Every move makes some, so they skip the template engine."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache

from markupsafe import Markup, escape

from app.engine.game import Event
from app.tables.model.chat import Message
from app.tables.model.viewer import SPECTATORS, TABLE
from app.tables.views.log import Character, LogLine
from app.web.render.script_data import quoted_json

_NUMBER = re.compile(r"(?<![\w.:/])([0-9]{1,3})(?!\w|[.:/][0-9])")


def log_lines(numbered: Iterable[tuple[int, Event]]) -> Markup:
    return named_lines(LogLine(number, event, {}) for number, event in numbered)


def named_lines(lines: Iterable[LogLine]) -> Markup:
    return Markup("".join([_log_line(line) for line in lines]))


def _log_line(line: LogLine) -> str:
    event, text = line.event, _with_players(line.event.text, line.cast)
    extra = "" if event.audience is None else ' class="secret"'
    if event.mark:
        extra += f' data-mark="{escape(event.mark)}"'
    if event.data:
        extra += f" data-data={quoted_json(event.data)}"
    if line.fold and line.cast:
        extra, text = f'{extra} data-fold="{escape(line.fold)}"', f"<span>{text}</span>"
    if line.note:
        text += f'<span class="note"> {escape(line.note)}</span>'
    return f'<li id="log-{line.n}" data-kind="{escape(event.kind)}"{extra}>{text}</li>'


def _with_players(text: str, cast: Mapping[str, Character]) -> str:
    """The first mention of each character gets its seat's colour and its player's name."""
    if not cast:
        return str(escape(text))
    pieces, unnamed = _mentions(tuple(cast)).split(text), {name.lower(): who for name, who in cast.items()}
    for index, piece in enumerate(pieces):
        pieces[index] = str(escape(piece))
        if index % 2 and (who := unnamed.pop(piece.lower(), None)):
            player = f'<span class="player"> (<bdi>{escape(who.player)}</bdi>)</span>' if who.player else ""
            called = f"<bdi>{escape(who.full_name)}</bdi>" if who.full_name else pieces[index] + player
            if pieces[index + 1].startswith(("’", "'")) and not who.full_name.lower().endswith(piece.lower()):
                called = pieces[index]  # no brackets inside a possessive
            pieces[index] = f'<b class="who seat-{who.seat}">{called}</b>'
    return "".join(pieces)


@lru_cache(maxsize=512)
def _mentions(names: tuple[str, ...]) -> re.Pattern[str]:
    """A name that starts with "The" has a small letter inside a sentence."""
    forms = [re.sub(r"^The\b", "[Tt]he", re.escape(name)) for name in sorted(names, key=len, reverse=True)]
    return re.compile(rf"\b({'|'.join(forms)})\b")


def chat_lines(numbered: Iterable[tuple[int, Message]]) -> Markup:
    return Markup("".join([_chat_line(number, message) for number, message in numbered]))


def _chat_line(number: int, message: Message) -> Markup:
    pieces = _NUMBER.split(message.text)
    text = Markup().join(
        Markup('<button type="button" class="number" data-number="{0}">{0}</button>').format(piece)
        if index % 2
        else piece
        for index, piece in enumerate(pieces)
    )
    tag = {TABLE: "", SPECTATORS: "spectator"}.get(message.channel, "whisper")
    marks = Markup(
        f' <button type="button" class="marks" data-marks={quoted_json(message.marks)}>Show</button>'
    )
    return Markup(
        '<li id="chat-{}" class="{}" data-player="{}">'
        '<bdi class="who">{}</bdi>{} <bdi class="said">{}</bdi>{}</li>'
    ).format(
        number,
        "whisper secret" if tag == "whisper" else tag,
        message.player,
        message.name,
        Markup(' <span class="tag">{}</span>').format(tag) if tag else "",
        text,
        marks if message.marks else "",
    )
