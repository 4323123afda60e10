from datetime import timedelta

import pytest

from archive.clock import local_time


@pytest.mark.parametrize("new_settings", ["sqlite"], indirect=True)
def test_commands_warn_of_an_event_in_the_future_until_the_date_is_confirmed(ours, custode):
    ours.archive.clock = lambda: local_time() + timedelta(days=365)
    ours.enter("Il pane")

    assert custode.run("search").stderr.startswith("Warning: This computer’s clock says")
    assert "Correct the clock" in custode.run("confirm-date", "2020-01-01", status=1).stderr
    assert "The clock is in doubt" in custode.run("status").stdout
    custode.run("confirm-date", local_time().date())
    assert custode.run("search").stderr == ""
