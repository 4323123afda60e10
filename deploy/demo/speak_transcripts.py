"""Has eSpeak NG read each transcript in api/demo/sounds, and writes the times that it took back into the transcript.

It needs `espeak-ng` and `ffmpeg`. eSpeak computes its voices from formants, so they are nobody's.
"""

import re
import subprocess
from pathlib import Path

SOUNDS = Path(__file__).parents[2] / "api" / "demo" / "sounds"
VOICES = {"Erminia Pimpinella": ("it+f2", 160), "Anselmo Codirosso": ("it+m3", 155), "Genziana": ("it+f4", 170)}
"""Each with its words a minute."""
RATE, WAV_HEADER_BYTES = 22050, 44
PAUSE = bytes(RATE // 5 * 2)


def clock(sound: bytes) -> str:
    minutes, seconds = divmod(len(sound) / 2 / RATE, 60)
    return f"{minutes:02.0f}:{seconds:06.3f}"


def speak(transcript: Path) -> None:
    sound, cues = PAUSE, ["WEBVTT"]
    for speaker, words in re.findall(r"<v ([^>]+)>(.+)", transcript.read_text(encoding="utf-8")):
        voice, speed = VOICES[speaker]
        command = ["espeak-ng", "-v", voice, "-s", str(speed), "-a", "80", "--stdout", words.replace("’", "'")]
        said = subprocess.check_output(command)[WAV_HEADER_BYTES:]
        cues.append(f"{clock(sound)} --> {clock(sound + said)}\n<v {speaker}>{words}")
        sound += said + PAUSE
    transcript.write_text("\n\n".join(cues) + "\n", encoding="utf-8")
    raw = ["-f", "s16le", "-ar", str(RATE), "-i", "-"]
    opus = ["-c:a", "libopus", "-b:a", "12k", "-metadata", "comment=Synthetic speech by eSpeak NG, of invented words"]
    subprocess.run(
        ["ffmpeg", "-v", "error", "-y", *raw, *opus, transcript.with_suffix(".ogg")], input=sound, check=True
    )


if __name__ == "__main__":
    for each in SOUNDS.glob("*.vtt"):
        speak(each)
