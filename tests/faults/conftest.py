import pytest


@pytest.fixture
def long(request):
    return request.config.getoption("--long")


@pytest.fixture
def report(long, capsys):
    """Prints a long run's figures."""

    def printed(figures):
        if long:
            with capsys.disabled():
                print(f"\n    {figures}")

    return printed
