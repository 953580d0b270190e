"""How a server is configured. Each field is a flag of `friday serve` and a `FRIDAY_` variable."""

from ipaddress import ip_network
from typing import Literal
from urllib.parse import urlsplit

from platformdirs import user_data_path
from pydantic import AliasChoices, Field, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict


def default_database_url() -> str:
    return f"sqlite:///{user_data_path('friday-night', appauthor=False) / 'friday.sqlite3'}"


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="FRIDAY_", env_ignore_empty=True, populate_by_name=True)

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
    bot_delay: float = Field(1.0, ge=0, le=60)
    tunnel: Literal["cloudflare", "tailscale", ""] = ""

    @field_validator("public_url")
    @classmethod
    def _check_public_url(cls, url: str) -> str:
        parts = urlsplit(url)
        if url and (
            parts.scheme not in ("http", "https") or not parts.hostname or parts.query or parts.fragment
        ):
            raise ValueError("it must look like https://games.example.org or https://example.org/friday")
        return url.rstrip("/")

    @field_validator("trusted_proxies")
    @classmethod
    def _check_trusted_proxies(cls, proxies: str) -> str:
        # Uvicorn takes anything, and a name or a mistyped network would silently match nobody.
        for proxy in proxies.split(",") if proxies not in ("", "*") else ():
            try:
                ip_network(proxy.strip())
            except ValueError:
                raise ValueError("it must list addresses or networks, as in 127.0.0.1,10.0.0.0/8") from None
        return proxies

    @property
    def prefix(self) -> str:
        """The path that a proxy serves us under, or nothing."""
        return urlsplit(self.public_url).path
