"""The parts of `media_probe`: whether a file that begins like a format can be read as one."""
