"""Lines of the log and the chat as HTML. Every move makes some, so they skip the template engine."""

import re
from collections.abc import Iterable

from markupsafe import Markup, escape

from app.engine.game import Event
from app.tables.model.chat import Message
from app.tables.model.viewer import SPECTATORS, TABLE
from app.web.render.script_data import quoted_json

_NUMBER = re.compile(r"(?<![\w.:/])([0-9]{1,3})(?!\w|[.:/][0-9])")


def log_lines(numbered: Iterable[tuple[int, Event]]) -> Markup:
    return Markup("".join([_log_line(number, event) for number, event in numbered]))


def _log_line(number: int, event: Event) -> str:
    extra = "" if event.audience is None else ' class="secret"'
    if event.mark:
        extra += f' data-mark="{escape(event.mark)}"'
    if event.data:
        extra += f" data-data={quoted_json(event.data)}"
    return f'<li id="log-{number}" data-kind="{escape(event.kind)}"{extra}>{escape(event.text)}</li>'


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
