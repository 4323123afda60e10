from tests.exchange.research.conftest import new_settings, scene

__all__ = ["new_settings", "scene"]
