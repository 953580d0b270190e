"""How a server is configured. Each field is a flag of `friday serve` and a `FRIDAY_` variable."""

import re
from ipaddress import ip_network
from typing import Any, Literal
from urllib.parse import urlsplit

from platformdirs import user_data_path
from pydantic import AliasChoices, Field, field_validator, model_validator
from pydantic_settings import BaseSettings, EnvSettingsSource, PydanticBaseSettingsSource, SettingsConfigDict

PASSWORD_LENGTH = 200  # characters


def default_database_url() -> str:
    return f"sqlite:///{user_data_path('friday-night', appauthor=False) / 'friday.sqlite3'}"


def as_meant(typed: str) -> str:
    """Without the spaces, line ends and quotes that env files, Windows and pasting leave around it."""
    text = typed.removeprefix("\ufeff").strip()
    return text[1:-1].strip() if len(text) > 1 and text[0] == text[-1] and text[0] in "\"'" else text


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="FRIDAY_", env_ignore_empty=True, populate_by_name=True, hide_input_in_errors=True
    )

    host: str = "127.0.0.1"
    port: int = Field(8000, ge=0, le=65535)
    database_url: str = Field(
        default_factory=default_database_url,
        validation_alias=AliasChoices("FRIDAY_DATABASE_URL", "DATABASE_URL"),
    )
    workers: int = Field(1, ge=1, le=64)
    public_url: str = ""
    no_rate_limit: bool = False
    trusted_proxies: str = ""
    metrics_port: int | None = Field(None, ge=1, le=65535)
    metrics_host: str = "127.0.0.1"
    log_json: bool = False
    alert_hosts: str = ""
    bot_delay: float = Field(1.0, ge=0, le=60)
    tunnel: Literal["cloudflare", "tailscale", ""] = ""
    create_password: str = Field("", repr=False)

    @classmethod
    def settings_customise_sources(
        cls,
        settings_cls: type[BaseSettings],
        init_settings: PydanticBaseSettingsSource,
        env_settings: PydanticBaseSettingsSource,
        dotenv_settings: PydanticBaseSettingsSource,
        file_secret_settings: PydanticBaseSettingsSource,
    ) -> tuple[PydanticBaseSettingsSource, ...]:
        """A blank variable is not set, so a blank FRIDAY_DATABASE_URL leaves DATABASE_URL in force."""
        assert isinstance(env_settings, EnvSettingsSource)
        env_settings.env_vars = {k: v for k, v in env_settings.env_vars.items() if v and as_meant(v)}
        return init_settings, env_settings, dotenv_settings, file_secret_settings

    @model_validator(mode="before")
    @classmethod
    def _tidy(cls, given: dict[str, Any]) -> dict[str, Any]:
        # Pydantic's str_strip_whitespace leaves out switches and choices.
        return {name: as_meant(value) if isinstance(value, str) else value for name, value in given.items()}

    @field_validator("tunnel", mode="before")
    @classmethod
    def _any_case(cls, tunnel: object) -> object:
        return tunnel.lower() if isinstance(tunnel, str) else tunnel

    @field_validator("host", "metrics_host")
    @classmethod
    def _check_host(cls, host: str) -> str:
        host = host.removeprefix("[").removesuffix("]")  # as an IPv6 address stands in a URL
        if host.count(":") == 1 or re.search(r"[\s/\]]", host):
            raise ValueError("it must be an address alone, such as 0.0.0.0, with no http:// and no port")
        return host

    @field_validator("public_url")
    @classmethod
    def _check_public_url(cls, url: str) -> str:
        parts = urlsplit(url)
        if url and (
            parts.scheme not in ("http", "https")
            or not parts.hostname
            or re.search(r"[\s?#\"]", url)
            or parts.port == 0
        ):
            raise ValueError("it must look like https://games.example.org or https://example.org/friday")
        # As a browser writes it in Origin.
        host = parts.netloc.lower().removesuffix(":443" if parts.scheme == "https" else ":80")
        return parts._replace(netloc=host).geturl().rstrip("/")

    @field_validator("trusted_proxies")
    @classmethod
    def _check_trusted_proxies(cls, proxies: str) -> str:
        # Uvicorn takes anything, and a name or a mistyped network would silently match nobody.
        listed = proxies.replace(",", " ").split()
        for proxy in listed if proxies != "*" else ():
            try:
                ip_network(proxy)
            except ValueError:
                raise ValueError("it must list addresses or networks, as in 127.0.0.1,10.0.0.0/8") from None
        return ",".join(listed)

    @field_validator("alert_hosts")
    @classmethod
    def _check_alert_hosts(cls, hosts: str) -> str:
        for host in filter(None, map(str.strip, hosts.split(","))):
            found = re.fullmatch(r"(?:[\w.-]+|\[[\da-fA-F:]+\])(?::(\d{1,5}))?", host, re.ASCII)
            if not found or int(found[1] or 0) > 65535:
                raise ValueError(
                    "it must list hosts with no https:// or path, as in chat.example.org,[::1]:9000"
                )
        return hosts

    @field_validator("create_password")
    @classmethod
    def _check_create_password(cls, password: str) -> str:
        if len(password) > PASSWORD_LENGTH:
            raise ValueError(f"it may have at most {PASSWORD_LENGTH} characters")
        if re.search(r"[\x00-\x1f\ud800-\udfff]", password):
            raise ValueError("it must be one line of UTF-8 text, which a browser's form can take")
        return password

    @property
    def prefix(self) -> str:
        """The path that a proxy serves us under, or nothing."""
        return urlsplit(self.public_url).path
