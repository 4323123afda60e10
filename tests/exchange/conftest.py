from tests.exchange.collection import collection

__all__ = ["collection"]
