import io
from itertools import pairwise

import av
import numpy as np
import pytest

from domain.errors import Malformed
from exchange.speech.listening import Listening
from exchange.speech.windows import windows_of
from tests.exchange.speech.sounds import chords, hiss, melody
from tests.media import make_recording
from tests.speech import RATE, as_wav, speech


@pytest.fixture
def listen(tmp_path):
    def listening(content, media_type="audio/wav", silenced=(), since_ms=0):
        (tmp_path / "sound").write_bytes(content)
        return Listening(tmp_path / "sound", media_type, silenced, since_ms)

    return listening


def encoded(samples, muxer, codec, *, film=False, **options):
    saved = io.BytesIO()
    with av.open(saved, "w", format=muxer, container_options=options) as file:
        sound = file.add_stream(codec, rate=48_000, layout="mono")
        if film:
            pictures = file.add_stream("libx264", rate=1, width=64, height=48)
            file.mux([*pictures.encode(av.VideoFrame(64, 48, "yuv420p")), *pictures.encode(None)])
        frame = av.AudioFrame.from_ndarray(samples[np.newaxis], "fltp", "mono")
        frame.sample_rate = RATE
        file.mux([*sound.encode(frame), *sound.encode(None)])
    return saved.getvalue()


FORMS = {
    "on one channel": lambda voice: (as_wav(np.stack([hiss(len(voice) / RATE + 1, 0.01)[: len(voice)], voice])),),
    "miswired": lambda voice: (as_wav(np.stack([voice, -voice])),),
    "faint": lambda voice: (as_wav(voice / 300),),
    "8 kHz": lambda voice: (as_wav(voice[::2], 8000),),
    "from a browser": lambda voice: (encoded(voice, "webm", "libopus", live="1"), "audio/webm"),
    "a film": lambda voice: (encoded(voice, "mp4", "aac", film=True), "video/mp4"),
}


@pytest.mark.parametrize("form", FORMS)
def test_a_voice_is_found_at_its_time(listen, form):
    voice = speech(1).samples
    sound = listen(*FORMS[form](np.pad(voice, 2 * RATE)))

    found = list(sound.utterances())

    assert found[0].start_ms == pytest.approx(2000, abs=300)
    assert found[-1].end_ms == pytest.approx(2000 + speech(1).prompts[-1].end_ms, abs=400)
    assert sound.reached_ms == pytest.approx(4000 + 1000 * len(voice) / RATE, abs=100)
    assert sound.share(sound.reached_ms) == pytest.approx(1, abs=0.1)


@pytest.mark.parametrize(
    "sound", [lambda seconds: hiss(seconds, 0), lambda seconds: hiss(seconds, 0.0005), hiss, chords, melody]
)
def test_nobody_speaks_in_silence_hiss_or_music(listen, sound):
    assert list(listen(as_wav(sound(10))).utterances()) == []


def test_a_long_recording_is_cut_at_its_pauses_and_nothing_is_lost(listen):
    said = speech(70)

    windows = list(windows_of(listen(said.wav).utterances()))

    found = [each for window in windows for each in window.utterances]
    assert len(windows) == 3
    assert max(window.length_ms for window in windows) <= 30_000
    assert all(before.end_ms <= after.start_ms for before, after in pairwise(found))
    unheard = said.samples.copy()
    for each in found:
        unheard[each.start_ms * 16 : each.end_ms * 16] = 0
    assert np.square(unheard).sum() < np.square(said.samples).sum() / 1000


def test_neither_what_is_done_nor_what_is_silenced_is_heard(listen):
    found = listen(speech().wav, silenced=[(9000, 9100), (11_000, 10**12)], since_ms=6500).utterances()

    (start, first_end), (second_start, end) = [(each.start_ms, each.end_ms) for each in found]
    assert (first_end, second_start, end) == (9000, 9100, 11_000)
    assert 6500 <= start < 6900


def test_nothing_is_heard_after_the_end(listen):
    assert list(listen(speech(1).wav, since_ms=60_000).utterances()) == []


def test_a_film_without_sound_is_refused(listen):
    with pytest.raises(Malformed, match="no sound"):
        listen(make_recording("mp4", None, "libx264", seconds=0.1), "video/mp4")
