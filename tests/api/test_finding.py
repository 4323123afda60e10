"""Filters, their values and the concordance, by the API and the command line."""

import pytest

pytestmark = pytest.mark.parametrize("new_settings", ["sqlite"], indirect=True)


@pytest.fixture
def breads(ours):
    ours.import_sheet("titolo;luogo\n" + "".join(f"pane {n};Borgo {n}\n" for n in range(60)))


def test_every_route_with_the_filters_names_the_parameters_that_it_ignored(client, breads):
    described = client.get("/openapi.json").json()["paths"]
    paths = [
        path
        for path, methods in described.items()
        if path.startswith("/api") and "tag" in {each["name"] for each in methods.get("get", {}).get("parameters", ())}
    ]
    asked = [("q", "pane"), ("place", "borgo 1"), ("place", "Borgo 2"), ("kind", ""), ("lang", "it")]

    assert len(paths) >= 7
    paths.remove("/api/v1/exports/site")
    for path in (each.format(format="csv", filter="place", month=3, era="1950-1959") for each in paths):
        plain, odd = (client.get(path, params=asked + more) for more in ([], [("colour", "a"), ("è\n", "")] * 2))
        assert (plain.status_code, odd.status_code) == (200, 200), path
        if path.endswith("csv"):
            assert [each.headers.get("custode-ignored") for each in (plain, odd)] == [None, "colour, %C3%A8%0A"], path
        else:
            assert (plain.json()["ignored"], odd.json()) == ([], plain.json() | {"ignored": ["colour", "è\n"]}), path
    assert client.get("/api/v1/register", params=asked).json()["total"] == 2
    assert client.get("/api/v1/exports", params=asked).json()["included"]["entries"] == 2


@pytest.mark.parametrize("path", ["register", "concordance"])
def test_a_search_with_no_filter_is_answered_as_one_with_an_empty_filter(client, browser, breads, path):
    asked = ["pane", "pane&limit=1&offset=1&lang=it", "pane&sort=left", "pane&limit=-1", "pane&limit=99999", "a" * 1001]
    asked += ["pane&lang=xx", "vino&q=pane", "a*+b*+c*+d*+e*+f*"]
    statuses = set()

    for caller in (client, browser(), browser(headers={"Authorization": "Bearer none"})):
        for query in asked if caller is client else (asked[0], asked[-1]):
            short, long = (caller.get(f"/api/v1/{path}?q={query}{more}") for more in ("", "&kind="))
            assert (short.status_code, short.headers, short.text) == (long.status_code, long.headers, long.text)
            statuses.add(short.status_code)
    assert statuses == {200, 401, 413, 422}


def test_what_makes_no_sense_is_refused_by_its_cause(client, browser):
    refusals = {
        "filters/colour": (404, "The filters are kind"),
        "concordance?q=a&sort=up": (422, "sort"),
        "concordance/pdf?q=a": (404, "`csv` or `xlsx`"),
        "concordance/csv": (422, "needs a word"),
        "register?kind=entry&kind=poem": (422, "kind"),
        "register?decade=1950&decade=1951": (422, "1951"),
    }
    for path, (status, cause) in refusals.items():
        answer = client.get(f"/api/v1/{path}")
        assert (answer.status_code, cause in answer.text) == (status, True), (path, answer.text)
    assert browser().get("/api/v1/concordance/csv?q=a&as=members").status_code in (401, 403)


def test_the_commands_list_values_and_print_or_write_lines(custode, breads, tmp_path):
    two = ("--where", "place=Borgo 1", "--where", "place=Borgo 59", "--kind", "entry", "--kind", "telling")

    assert custode.json("values", "place", "pane", "-7", "--limit", "1")["total"] == 59
    assert [line.split()[:2] for line in custode.run("concordance", "pane", *two).stdout.splitlines()] == [
        ["*pane*", "1"],
        ["*pane*", "59"],
        ["2", "of"],
    ]
    assert "--as" in custode.run("concordance", "pane", "--out", tmp_path / "a.csv", status=2).stderr
    assert custode.json("concordance", "pane", "--as", "members", "--out", tmp_path / "a.csv")["lines"] == 60
    assert len((tmp_path / "a.csv").read_bytes().splitlines()) == 61
