"""Measures "add --audio" on synthesised speech, as docs/development/quick-add-accuracy.md describes.

Usage: python3 Tests/Surveys/speech.py FILE
It needs whisper-cli on the PATH, and the packages of requirements.txt. It keeps its model and clips in .build/speech.
"""

import json
import os
import sys
import tempfile
import wave
import zlib
from pathlib import Path

import whisper_model
from huggingface_hub import hf_hub_download
from piper import PiperVoice
from quick_add import TODAY, run

FOLDER = Path(__file__).parents[2] / ".build/speech"
VOICES = ["en_US-ljspeech-medium", "en_US-john-medium", "en_GB-cori-high"]


def clip(sentence, voice):
    path = FOLDER / f"{voice}-{zlib.crc32(sentence.encode())}.wav"
    if not path.exists():
        name = f"en/{voice.replace('-', '/')}/{voice}.onnx"
        files = [hf_hub_download("rhasspy/piper-voices", name + suffix) for suffix in ["", ".json"]]
        with wave.open(str(path), "wb") as output:
            PiperVoice.load(*files).synthesize_wav(sentence, output)
    return path


def main():
    FOLDER.mkdir(parents=True, exist_ok=True)
    model = Path(os.environ.setdefault("DAYFOLD_SPEECH_MODEL", str(FOLDER / "whisper-base.bin")))
    if not model.exists():
        whisper_model.convert("openai/whisper-base", model)
    labels = [json.loads(line) for line in Path(sys.argv[1]).read_text().splitlines()]
    right = 0
    for index, label in enumerate(labels):
        with tempfile.TemporaryDirectory() as home:
            added = run(home, "add", "--yes", "--audio", clip(label["line"], VOICES[index % len(VOICES)])) or {}
        found = [added.get(key) for key in ["day", "start", "due", "priority"]]
        is_right = found == [label.get("day", TODAY), label.get("time"), label.get("due"), label.get("priority")]
        right += is_right
        if not is_right:
            print(f"{label['line']}  |", added.get("title"), added.get("understood"), flush=True)
    print(f"{right} of {len(labels)} ({right / len(labels):.0%})")


if __name__ == "__main__":
    main()
