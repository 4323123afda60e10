import socket
import sys

import numpy as np
import pytest

from archive.storage.child_process import run_apart
from domain.errors import Malformed, Unavailable
from exchange.speech.cues import Word, cues_of
from exchange.speech.hints import Hints
from exchange.speech.languages import LANGUAGES, known_language, language_names
from exchange.speech.listening import Utterance
from exchange.speech.models import FILES, MODELS
from exchange.speech.recogniser import Recogniser, is_invented, where_it_loops
from exchange.speech.recognition import Order, recognise, recognise_here
from exchange.speech.whisper import Whisper, Writing
from exchange.speech.windows import Window
from tests.jobs import without_children
from tests.speech import HEARD, RATE, as_wav, models_folder, plain_words, speech, word_error_rate

TINY = MODELS["tiny"]


@pytest.fixture(autouse=True)
def _on_one_core(monkeypatch):
    """Threads that wait for each other waste the time of the tests beside them."""
    monkeypatch.setattr("exchange.speech.whisper.threads", lambda: 1)


def recognise_watching_sockets(order, give):
    used = []
    sys.addaudithook(lambda event, arguments: event in ("socket.connect", "socket.getaddrinfo") and used.append(event))
    recognise_here(order, give, lambda done: None)
    return used


def read(window, *hints):
    ((_window, words),) = Recogniser(models_folder(), TINY, "it", hints).read([window])
    return words


def text_of(words):
    return "".join(each.text for each in words)


def test_speech_becomes_sentences_with_timed_words_and_nothing_leaves_or_stays(tmp_path, monkeypatch):
    said, pieces = speech(), []
    (tmp_path / "sound").write_bytes(as_wav(np.pad(said.samples, (5 * RATE, RATE))))
    order = Order(tmp_path / "sound", "audio/wav", models_folder(), TINY, "it", (), (), 0)
    (elsewhere := tmp_path / "elsewhere").mkdir()
    with socket.create_server(("127.0.0.1", 0)) as network:
        # A library that is not written in Python would go through a proxy, or keep its reports for later.
        for name in ("https_proxy", "HTTPS_PROXY", "http_proxy", "HF_ENDPOINT"):
            monkeypatch.setenv(name, f"http://127.0.0.1:{network.getsockname()[1]}")
        for name in ("HOME", "TMPDIR", "XDG_CACHE_HOME"):
            monkeypatch.setenv(name, str(elsewhere))
        monkeypatch.delenv("ORT_DISABLE_TELEMETRY", raising=False)

        assert run_apart(recognise_watching_sockets, order, seconds=600, take=pieces.append) == []

        network.setblocking(False)
        with pytest.raises(BlockingIOError):
            network.accept()
    assert list(elsewhere.iterdir()) == []
    cues = [cue for piece in pieces for cue in piece.cues]
    assert word_error_rate(said.text, " ".join(cue.text for cue in cues)) < 0.35
    assert pieces[-1].until_ms == 6000 + 1000 * len(said.samples) // RATE
    assert [cue.start_ms - 5000 for cue in cues[::2]] == pytest.approx(
        [each.start_ms for each in said.prompts], abs=400
    )
    assert [cue.end_ms - 5000 for cue in cues[1::2]] == pytest.approx([each.end_ms for each in said.prompts], abs=400)
    words = [(cue.text[each.start : each.end], each) for cue in cues for each in cue.words]
    assert [each.confidence > 80 for text, each in words if text == HEARD] == [True, True]
    assert min(each.confidence for _text, each in words) < 60
    times = [time for _text, each in words for time in (each.start_ms, each.end_ms)]
    assert times == sorted(times)


def test_a_hint_mends_a_spelling():
    window = Window([Utterance(0, speech(1).samples)])

    assert "peratore" in plain_words(text_of(read(window)))
    assert "peratore" not in plain_words(text_of(read(window, "Quell'operatore")))


def test_the_shortest_sound_can_be_timed():
    whisper, sound = Whisper(models_folder(), TINY, "it"), Utterance(0, speech(1).samples).part(2200, 2300)

    (word,) = whisper.time(whisper.hear(Window([sound])), Writing(whisper._tokenizer.encode(" «Sì»."), "", 0, 0))

    assert word.text == " «Sì»."
    assert 2200 <= word.start_ms <= word.end_ms <= 2300


def with_a_first_writing(monkeypatch, change):
    """The real model, which errs once in a way that cannot be brought about at will."""
    write, turns = Whisper.write, []

    def erring(self, heard, prompt=""):
        turns.append(prompt)
        (writing,) = write(self, heard, prompt)
        tokens = change(writing.tokens, self._tokenizer.encode) if len(turns) == 1 else writing.tokens
        return [writing._replace(tokens=tokens, text=self._tokenizer.decode(tokens))]

    monkeypatch.setattr(Whisper, "write", erring)


@pytest.mark.parametrize(
    "fault",
    [
        lambda tokens, encode: tokens[:5] + encode(" e poi") * 40,
        lambda tokens, encode: tokens[: len(tokens) // 2],
        lambda tokens, encode: tokens + encode(" Pietrapertosa, Ntonio."),
    ],
    ids=["loop", "skip", "echo"],
)
def test_a_models_bad_habit_is_made_good(monkeypatch, fault):
    said = speech()
    with_a_first_writing(monkeypatch, fault)

    text = text_of(read(Window([Utterance(0, said.samples)]), "Pietrapertosa", "Ntonio"))

    assert plain_words(text).count(HEARD) == 2
    assert not {"poi", "pietrapertosa", "ntonio"} & set(plain_words(text))


def test_a_few_repeats_are_no_loop():
    assert where_it_loops([1, 2, *[7, 8] * 5, 3, *[4, 5, 6, 7, 8, 9] * 3]) is None
    assert where_it_loops([1, 2, *[7, 8] * 8]) == 4


@pytest.mark.parametrize(
    ("text", "likelihood", "no_speech", "invented"),
    [
        (" Sottotitoli creati dalla comunità Amara.org", -0.1, 0, True),
        (" Sì", -3.5, 0.62, True),
        (" Si nni jiu a la Merica", -1.4, 0.1, False),
        (" Sottotitoli non ce n'erano, al cinema.", -0.2, 0.7, False),
    ],
)
def test_what_was_not_said_is_told_from_what_is_hard_to_hear(text, likelihood, no_speech, invented):
    assert is_invented(Writing([], text, likelihood, no_speech)) is invented


def test_hints_are_tidied_and_cut_to_fit():
    hints = Hints(["Zi’  Ntonio", "zi' ntonio", "<|en|>", "?", "x" * 99, *(f"nome{n}" for n in range(500))], len)

    assert hints.prompt.startswith("Zi’ Ntonio, en, nome0, nome1")
    assert len(hints.prompt) <= 100


def test_a_name_that_is_said_alone_is_no_echo():
    hints = Hints(["Pietrapertosa", "Ntonio"], len)

    assert not hints.may_be_echoed("Sono nata a Pietrapertosa, quando ancora non c'era la strada.")
    assert hints.may_be_echoed("Pietrapertosa.")
    assert hints.only_respell("Pietra per tosa.", "Pietrapertosa.")
    assert not hints.only_respell("Eh, sì.", "Pietrapertosa.")
    assert not hints.only_respell("C'era Antonio, e poi basta.", "C'era Ntonio, e poi basta. Ntonio.")


def words_of(text, pause_before=""):
    words, clock = [], 0
    for each in text.split():
        clock += 2000 * (each == pause_before)
        words.append(Word(f" {each}", clock, clock + 350, 90))
        clock += 400
    return words


def test_a_cue_is_a_sentence_and_ends_at_a_pause_or_a_silenced_stretch():
    words = words_of("Andavamo a S. Rocco. «Chi?» Tutti... tranne lui poi basta così", pause_before="poi")

    cues = cues_of(words, silenced=[(5950, 6000)])

    assert [cue.text for cue in cues] == ["Andavamo a S. Rocco.", "«Chi?»", "Tutti... tranne lui", "poi basta", "così"]
    assert cues[1].words == [(1, 4, 1600, 1950, 90)]


def test_a_long_sentence_is_parted_at_a_comma():
    cues = cues_of(words_of("e " * 16 + "allora, " + "e " * 23))

    assert [len(cue.words) for cue in cues] == [17, 23]


def test_every_language_is_the_models_and_has_a_name():
    from faster_whisper.tokenizer import _LANGUAGE_CODES

    assert set(LANGUAGES) == set(_LANGUAGE_CODES) - {"yue"}
    assert all(code != name for code, name in language_names("it").items())
    assert known_language(" IT-it") == "it"
    with pytest.raises(Malformed, match="“fur”"):
        known_language("fur")


def test_a_damaged_model_is_not_blamed_on_the_recording(tmp_path):
    (tmp_path / "tiny").mkdir()
    for name in FILES:
        (tmp_path / "tiny" / name).write_text("{}")
    (tmp_path / "sound").write_bytes(speech(1).wav)

    with without_children(), pytest.raises(Unavailable, match="Whisper tiny is damaged"):
        recognise(tmp_path / "sound", "audio/wav", tmp_path, TINY, print)
