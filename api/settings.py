"""What the environment says about where the archive is, and how it is reached."""

from pathlib import Path

from platformdirs import user_data_path
from pydantic import AnyHttpUrl, Field, SecretStr, ValidationError, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

from domain.errors import Malformed


class Settings(BaseSettings):
    """A value that cannot be used is a refusal that names its variable."""

    model_config = SettingsConfigDict(env_prefix="CUSTODE_", env_ignore_empty=True, frozen=True)

    data: Path = Field(default_factory=lambda: user_data_path("custode", appauthor=False))
    media: Path | None = None
    """By default, `media` in the data folder."""
    database_url: SecretStr | None = None
    base_url: str | None = None
    """Where others reach the server, spelled as a browser spells an origin: no path and no trailing slash."""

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
