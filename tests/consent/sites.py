"""The static site as a way out, and the warning that it still shows what has since been closed."""

import re
from weakref import WeakKeyDictionary

from api.pages.site.publishing import SitePublication
from domain.privacy.levels import OPERATOR
from projections.published.parts import judge
from projections.published.watch import watched
from tests.consent.model import PUBLIC
from tests.consent.ways_out import is_headline, way
from tests.exports import unzipped
from tests.sites import all_text

_SHOWN = WeakKeyDictionary()
"""The words on each archive's last site."""


@way(lambda visit, said: visit.level == PUBLIC and is_headline(visit, said))
def site(visit):
    if visit.level == PUBLIC:
        text = all_text(unzipped(b"".join(SitePublication(visit.ours.custode, OPERATOR).stream())))
        _SHOWN[visit.ours] = set(re.findall("zq[b-z]{8}k", text)) & visit.reaches.keys()
        yield text


@way(lambda visit, said: False, is_cheap=True)
def site_warning(visit):
    if visit.level == PUBLIC and visit.ours in _SHOWN:
        projector, (*_earlier, (_made, watch)) = visit.ours.custode.projector, watched(visit.ours.archive)
        outdated = watch.outdated(projector).keys()
        assert outdated == {stream for stream, verdict in judge(projector, watch.parts) if verdict.is_outdated}
        assert outdated or all(visit.reaches[word] == PUBLIC for word in _SHOWN[visit.ours])
    return ()
