import pytest


@pytest.mark.parametrize("new_settings", ["sqlite"], indirect=True)
def test_a_changed_sheet_is_offered_as_an_update_and_applied(custode, ours, tmp_path):
    batch, file = ours.import_sheet("Inv;titolo\n1;Forno\n2;Fonte\n").batch, tmp_path / "schede.csv"
    file.write_text("Inv;titolo\n1;Forno\n2;Fontana\n")

    assert f'--update {batch} --key "Inv"' in custode.run("import", file, "--dry-run").stderr
    said = custode.run("import", file, "--update", batch, "--key", "Inv").stdout

    assert ("row 3, titolo: “Fonte” → “Fontana”" in said, sorted(ours.titles())) == (True, ["Fontana", "Forno"])
