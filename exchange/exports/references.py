"""The writer of citations, which also asks what the published site has."""

from exchange.exports.writers import Order, Written
from exchange.research.csl import references
from projections.published.cited import SiteAddresses


def write_csl(order: Order) -> Written:
    on_site = SiteAddresses(order.projector, order.statement.archive.site_address)
    collection = order.subject if order.statement.extent == "collection" else None
    return order.statement, references(order.material(), on_site.of, collection)
