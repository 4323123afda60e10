import pytest

from domain.errors import Malformed
from tests.exchange.transcripts.test_subtitles import read, said

ASKED, TOLD = "Dov’era il forno?", "Dietro la chiesa, alle 10:30 era già caldo."
DIALOGUE = [
    (3000, "Ugo Merlo", ASKED),
    (83_000, "Rosa", TOLD),
    (90_000, "Ugo Merlo", "E poi?"),
    (95_000, "Rosa", "Basta."),
]


def heard(transcript):
    return [(cue.start_ms, cue.speaker, cue.text) for cue in transcript.cues]


def warned(transcript):
    return " ".join(each.en for each in transcript.warnings)


def typed(form, between="\n"):
    return between.join(
        form.format(m=start // 60_000, s=f"{start // 1000 % 60:02}", name=name, words=words)
        for start, name, words in DIALOGUE
    )


@pytest.mark.parametrize(
    "form",
    [
        "[00:0{m}:{s}] {name}: {words}",
        "({m}:{s}) {name}: {words}",
        "#00:0{m}:{s}-0# {name}: {words}",
        "[00.0{m}.{s}] {name}: {words}",
        "[00:0{m}:{s}:12] {name}: {words}",
        "{m}:{s} {name}: {words}",
        "00:0{m}:{s} - {name}: {words}",
        "{name}: [00:0{m}:{s}] {words}",
        "{name}: {m}:{s} {words}",
        "{name} ({m}:{s}): {words}",
        "{name} 00:0{m}:{s}: {words}",
        "{name} [{m}:{s}] {words}",
        "{name} ({m}:{s}):\n{words}",
        "[00:0{m}:{s}]\n{name}: {words}",
        "{m}:{s}\n\n{name}:\n{words}",
        "{name}:\n[{m}:{s}]\n{words}",
        "{name}   {m}:{s}\n{words}",
        "{name} {m}:{s}\n{words}",
        "{name}\n{m}:{s}\n{words}",
        "00:0{m}:{s} {name}\n{words}",
        "[{m}:{s}] [{name}] {words}",
        "```\n[{m}:{s}] **{name}:** {words}\n```",
        "[{m}:{s}] \x1b[32m{name}: {words}\x1b[0m",
        "[{m}:{s}] {name}\t{words}",
        "{m}:{s}\t{name}\t{words}",
        "[0{m}:{s}.000 --> 0{m}:{s}.900] {name}: {words}",
    ],
)
def test_a_timecode_may_stand_before_or_after_the_name(form):
    assert heard(read(typed(form))) == DIALOGUE


def test_a_timecode_after_the_words_ends_the_turn():
    transcript = read("I: Dove? #00:00:03-4#\n\nB: Là. #00:01:23-0#\n\nI: Ah. #00:01:25-1#")

    assert [cue[:4] for cue in transcript.cues] == [
        (0, 3400, "Dove?", "I"),
        (3400, 83_000, "Là.", "B"),
        (83_000, 85_100, "Ah.", "I"),
    ]
    assert transcript.warnings == ()


def test_turns_between_two_timecodes_keep_their_speakers_and_each_covers_the_whole_stretch():
    transcript = read("[0:10] Ugo: Dove?\nRosa: Là.\nIn fondo.\nUgo: Ah.\n[1:00] Rosa: Sì, [1:30] proprio là.")

    assert [cue[:4] for cue in transcript.cues] == [
        (10_000, 60_000, "Dove?", "Ugo"),
        (10_000, 60_000, "Là.\nIn fondo.", "Rosa"),
        (10_000, 60_000, "Ah.", "Ugo"),
        (60_000, 90_000, "Sì,", "Rosa"),
        (90_000, 92_000, "proprio là.", "Rosa"),
    ]
    assert "approximate: line 2 and line 4" in warned(transcript)


def test_a_heading_is_left_out_and_turns_before_the_first_timecode_are_not():
    transcript = read("Veglia\nData: 19 marzo 2025\nUgo: Dove\nRosa: Là.\n[5:00]\nUgo: Ah.\nRosa: Già.")

    assert said(transcript) == [("Ugo", "Dove"), ("Rosa", "Là."), ("Ugo", "Ah."), ("Rosa", "Già.")]
    assert "left out: line 1 and line 2" in warned(transcript)


def test_a_heading_stays_with_its_speaker_and_a_doubtful_label_with_nobody():
    transcript = read(typed("[{m}:{s}] {name}: {words}") + "\nIngredienti: farina\nnonno piero: no\n[2:00] e no")

    assert [(cue.text, cue.speaker, cue.doubtful) for cue in transcript.cues[3:]] == [
        ("Basta.\nIngredienti: farina", "Rosa", False),
        ("nonno piero: no", None, True),
        ("e no", None, False),
    ]


@pytest.mark.parametrize("label", ["Risposta", "Coro delle mondine", "Voce di donna fuori campo, forse la figlia"])
def test_an_answer_with_no_name_is_not_the_interviewers(label):
    transcript = read(f"[0:01] Ugo: Dove?\n{label}: Là.\nIn fondo.\nUgo: Ah.")

    assert said(transcript) == [("Ugo", "Dove?"), (None, f"{label}: Là.\nIn fondo."), ("Ugo", "Ah.")]
    assert any("left among the words: line 2" in each.en for each in transcript.warnings) == (label != "Risposta")


@pytest.mark.parametrize("time", ["", "[0:01] "])
@pytest.mark.parametrize(
    ("line", "turn"),
    [
        ("Rosa (ride): Là.", ("Rosa", "(ride) Là.")),
        ("Rosa (indicando il forno): Là.", ("Rosa", "(indicando il forno) Là.")),
        ("Rosa [in dialetto]: Là.", ("Rosa", "[in dialetto] Là.")),
        ("Maria (canta): La la.", ("Maria", "(canta) La la.")),
        ("Rosa (moglie di Armando): Là.", ("Rosa (moglie di Armando)", "Là.")),
        ("Rosa:1952.", ("Rosa", "1952.")),
        ("• Rosa: Là.", ("Rosa", "Là.")),
        ("Rosa canta: La la.", (None, "Rosa canta: La la.")),
        ("Le due sorelle insieme: Là.", (None, "Le due sorelle insieme: Là.")),
    ],
)
def test_a_label_with_more_than_a_name_is_not_the_last_speakers(time, line, turn):
    transcript = read(f"{time}Ugo: Dove?\n{line}\nUgo: Ah.\nRosa: Già.\nUgo: E poi?\nRosa: Basta.")

    assert said(transcript)[:3] == [("Ugo", "Dove?"), turn, ("Ugo", "Ah.")]


@pytest.mark.parametrize(
    "line",
    [
        *("Andavamo insieme: era bello.", "Ugo canta: La la.", "Ore 10:30, al forno.", "All’alba si partiva: Via!"),
        *("Rosa mi diceva sempre: vai piano.", "Tutti dicevano: Vai.", "Rosa disse: No.", "Both of them said: No."),
    ],
)
def test_a_colon_within_somebodys_own_words_opens_no_turn(line):
    assert said(read(f"Rosa: Sì.\nUgo: Dove?\n{line}\nRosa: Già.\nUgo: Ah."))[2] == ("Ugo", line)


def test_a_surname_that_is_also_a_heading_names_a_speaker():
    transcript = read("[0:01] Ugo: Dove?\nLea Fonte: Là.\nFonte: la nonna\nUgo: Ah.")

    assert said(transcript) == [("Ugo", "Dove?"), ("Lea Fonte", "Là.\nFonte: la nonna"), ("Ugo", "Ah.")]


def test_times_that_go_back_have_a_warning():
    assert "go back, and the cues were put in order of time: line 2" in warned(read("[5:00] Uno.\n[1:00] Due."))


@pytest.mark.parametrize(
    ("text", "refusal"),
    [
        ("[0:01] Uno.\n[00:75:00] Due.", "Line 2: minutes and seconds"),
        ("%PDF-1.7", "not a transcript"),
        ('{"segments": [{"start": 0, "text": "Là."}]}', "a program's data"),
        ("ab\x01\x02\x03cd\x04" * 20, "a program's data"),
    ],
)
def test_what_cannot_be_read_is_refused_with_its_cause(text, refusal):
    with pytest.raises(Malformed, match=refusal):
        read(text)
