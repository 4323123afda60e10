"""The parts of `media_tags`: where a location or a date may lie in a file."""
