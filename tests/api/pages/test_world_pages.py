"""A world's pages give the links that the replay shows at the move which they open."""

import re

import pytest
from lxml import html

from tests.association import example

pytestmark = pytest.mark.parametrize("new_settings", ["sqlite"], indirect=True)


@pytest.fixture
def replayed(ours):
    """The world at the address of each move."""
    games = [ours.add(example(f"quella-volta-{number}")) for number in (1, 2)]
    return {f"/games/{game}?at={step['move']}": step["state"]["world"] for game in games for step in ours.steps(game)}


def page_of(client, **params):
    return html.fromstring(
        client.get(f"/worlds/{example('quella-volta-1')['world']}", params=params | {"lang": "en"}).text
    )


def test_the_table_has_each_rounds_links(replayed, client):
    page = page_of(client)

    rounds = page.xpath("//thead/tr[2]//a/@href")
    shown = {
        row.xpath("th")[0].text_content().strip(): [int(cell.text_content() or 0) for cell in row.xpath("td")[:-1]]
        for row in page.xpath("//tbody/tr")
    }
    assert len(rounds) > 3
    assert any(0 in links for links in shown.values())
    assert shown == {name: [replayed[each].get(name, 0) for each in rounds] for name in shown}


def test_an_elements_story_has_each_moves_links(replayed, client):
    stated = {}
    for name in {name for world in replayed.values() for name in world}:
        for line in page_of(client, element=name).xpath("//main/ol/li"):
            links = re.search(r"links: (\d+)", line.text_content())
            (address,) = line.xpath(".//a/@href")
            assert (name, address) not in stated
            stated[name, address] = int(links[1]) if links else 0

    assert len(stated) > 20
    assert stated == {(name, address): replayed[address].get(name, 0) for name, address in stated}
