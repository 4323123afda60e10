"""The log, the vault and the media folder."""
