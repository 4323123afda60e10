"""The transcript editor's saves."""
