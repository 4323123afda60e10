"""What the environment says about where the archive is, and how it is reached."""

import re
from importlib.resources import files
from ipaddress import ip_address, ip_network
from pathlib import Path
from typing import Literal, get_args

from platformdirs import user_data_path
from pydantic import AnyHttpUrl, Field, SecretStr, ValidationError, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

from domain.errors import Malformed

LogFormat = Literal["text", "json"]


class Settings(BaseSettings):
    """A value that cannot be used is a refusal that names its variable."""

    model_config = SettingsConfigDict(env_prefix="CUSTODE_", env_ignore_empty=True, frozen=True)

    data: Path = Field(default_factory=lambda: user_data_path("custode", appauthor=False))
    media: Path | None = None
    """By default, `media` in the data folder."""
    models: Path = Field(default_factory=lambda: user_data_path("custode", appauthor=False) / "models")
    """The speech models, which archives may share."""
    backup_folders: str | None = None
    """Where the browser may choose folders for backups, listed as in `PATH`."""
    database_url: SecretStr | None = None
    base_url: str | None = None
    """Where others reach the server, spelled as a browser spells an origin: no path and no trailing slash."""
    trusted_proxies: str = "127.0.0.1,::1"
    """The addresses and networks whose `X-Forwarded-For` and `X-Forwarded-Proto` are believed."""
    visitor_requests: int = 3000
    """How many a minute one address may make without signing in. 0 is no limit."""
    log_format: LogFormat = "text"
    time_zone: str | None = None
    """In which times are shown and days begin. By default, the machine's own."""

    @field_validator("models")
    @classmethod
    def _in_full(cls, given: Path) -> Path:
        return given.expanduser().absolute()

    @field_validator("base_url")
    @classmethod
    def _as_origin(cls, given: str | None) -> str | None:
        if given is None:
            return None
        try:
            url = AnyHttpUrl(given.strip())
        except ValidationError:
            url = None
        if url is None or url.username or url.password or url.query or url.fragment or (url.path or "").strip("/"):
            raise Malformed("CUSTODE_BASE_URL must be an address with no path, such as https://archive.example.org.")
        return f"{url.scheme}://{str(url).split('/')[2]}"

    @field_validator("trusted_proxies")
    @classmethod
    def _as_networks(cls, given: str) -> str:
        try:
            return ",".join(str(ip_network(each, strict=False)) for each in given.replace(",", " ").split())
        except ValueError:
            raise Malformed("CUSTODE_TRUSTED_PROXIES must list addresses or networks: 10.0.0.5,10.1.0.0/16") from None

    @field_validator("visitor_requests", mode="before")
    @classmethod
    def _as_count(cls, given: object) -> int:
        if not re.fullmatch(r"\s*[0-9]{1,9}\s*", str(given)):
            raise Malformed("CUSTODE_VISITOR_REQUESTS must be a number of requests a minute, or 0 for no limit.")
        return int(str(given))

    @field_validator("log_format", mode="before")
    @classmethod
    def _as_known_format(cls, given: str) -> str:
        if (known := given.strip().lower()) not in get_args(LogFormat):
            raise Malformed("CUSTODE_LOG_FORMAT must be text or json.")
        return known

    @field_validator("time_zone")
    @classmethod
    def _as_known_zone(cls, given: str | None) -> str | None:
        """In any letter case: some file systems would accept that, and others not."""
        if given is None:
            return None
        known = files("tzdata").joinpath("zones").read_text("ascii").split()
        if zone := next((each for each in known if each.lower() == given.strip().lower()), None):
            return zone
        raise Malformed("CUSTODE_TIME_ZONE must name a time zone, such as Europe/Rome or UTC.")


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host.lower() == "localhost"
