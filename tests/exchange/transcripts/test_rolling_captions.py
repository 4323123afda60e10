import pytest

from tests.exchange.transcripts.test_subtitles import read


def captions(*cues):
    blocks = (f"00:{start:06.3f} --> 00:{end:06.3f}\n{text}" for start, end, text in cues)
    return [(cue.start_ms, cue.text) for cue in read("\n\n".join(["WEBVTT", *blocks])).cues]


def test_youtubes_lines_are_kept_once_and_one_said_twice_is_kept_twice():
    assert captions(
        (0, 3, " \ngira<00:00:00.200><c> piano</c>"),
        (3, 3.01, "gira piano\n "),
        (3.01, 6, "gira piano\ngira<00:00:03.200><c> piano</c>"),
        (6, 6.01, "gira piano\n "),
        (6.01, 9, "gira piano\nmulino"),
        (9, 9.01, " \n "),
        (9.01, 12, " \nmulino"),
    ) == [(0, "gira piano"), (3010, "gira piano"), (6010, "mulino"), (9010, "mulino")]


def test_three_lines_that_roll_are_kept_once():
    shown = ["uno", "uno\ndue", "uno\ndue\ntre", "due\ntre\nquattro"]

    found = captions(*((n, n + 1, text) for n, text in enumerate(shown)))

    assert found == [(0, "uno"), (1000, "due"), (2000, "tre"), (3000, "quattro")]


@pytest.mark.parametrize(
    "sung", [["nanna"] * 5, ["nanna\nnanna"] * 5, ["ninna\nnanna", "nanna\noh", "dormi", "bimbo\nmio", "mio\nbello"]]
)
def test_a_refrain_is_not_taken_for_rolling(sung):
    assert [text for _start, text in captions(*((n, n + 1, text) for n, text in enumerate(sung)))] == sung
