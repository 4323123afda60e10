"""What the environment says about where the archive is."""

from pathlib import Path

from platformdirs import user_data_path
from pydantic import Field, SecretStr
from pydantic_settings import BaseSettings, SettingsConfigDict


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="CUSTODE_", env_ignore_empty=True, frozen=True)

    data: Path = Field(default_factory=lambda: user_data_path("custode", appauthor=False))
    media: Path | None = None
    """By default, `media` in the data folder."""
    database_url: SecretStr | None = None
