"""A message for a Discord or Slack channel, in which names stay text and mention nobody."""

import html
import json
import re
from collections.abc import Callable

import httpx

from app.tables.alerts.posting import Post

Words = Callable[[Callable[[str], str]], str]

LONGEST = 2000  # characters: Discord's limit, which is below Slack's
_BREAK = "\u200b"  # draws nothing, and keeps a mention, an emoji's name or an address from being recognised


def _unlinked(text: str) -> str:
    return re.sub(r"[@#:]|\.(?=\w)", rf"\g<0>{_BREAK}", text)


def for_discord(text: str) -> str:
    return re.sub(r"[\\*_~`|<>\[\]()]", r"\\\g<0>", _unlinked(text))


def for_slack(text: str) -> str:
    return html.escape(_unlinked(text), quote=False)


def post(url: str, words: Words, link: str) -> Post:
    """`words` gives the message, with what people typed passed through its argument.

    The path tells the format. A receiver that has neither service's path gets the fields of both.
    """
    path, room = httpx.URL(url).path, LONGEST - len(link) - 1
    slack = path.startswith("/services/") or path.endswith("/slack")
    discord = "/webhooks/" in path and not slack
    message: dict[str, object] = {}
    if not slack:
        content = f"{words(for_discord)[:room]}\n{link}"
        message |= {"content": content, "allowed_mentions": {"parse": []}, "flags": 4}  # 4: no link previews
    if not discord:
        message |= {"text": f"{words(for_slack)[:room]}\n{link}", "mrkdwn": False, "unfurl_links": False}
    if slack and "/webhooks/" in path:  # Discord's copy of Slack's format reads the text as its own
        message["text"] = f"{words(for_discord)[:room]}\n{link}"
    headers = {"content-type": "application/json"}
    return Post(url, headers, json.dumps(message).encode(), gone=(401, 403, 404, 410))
