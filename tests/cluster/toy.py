"""A model that costs nothing, notes each text it is given, and breaks when a test asks it to.

Its triggers are the words in -ed. A test steers it with files in its control folder.
"""

import json
import os
import re
import signal
import sys
import time
from fnmatch import fnmatchcase
from pathlib import Path

import numpy as np

from evcoref.analysis import Analysis, PairScores, Parse, Triggers
from evcoref.models.folder import read_settings, write_settings
from evcoref.models.pairs import candidate_pairs


class Control:
    def __init__(self, folder):
        self.folder = Path(folder)
        self.folder.mkdir(exist_ok=True)

    def model(self, confidence=0.5):
        path = self.folder / f"model-{confidence}"
        write_settings(path, "joint", control=str(self.folder), confidence=confidence)
        return path

    def arm(self, fault, value=""):
        (self.folder / "arming").write_text(str(value))
        (self.folder / "arming").rename(self.folder / fault)

    def disarm(self, fault):
        (self.folder / fault).unlink()

    def armed(self, fault):
        try:
            return (self.folder / fault).read_text()
        except FileNotFoundError:
            return None

    def note(self, log, **facts):
        with (self.folder / f"{log}.log").open("a") as file:
            file.write(json.dumps({"pid": os.getpid(), **facts}) + "\n")

    def notes(self, log):
        return [json.loads(line) for line in (self.armed(f"{log}.log") or "").splitlines()]

    def take_computed(self):
        texts = [note["text"] for note in self.notes("computed")]
        (self.folder / "computed.log").unlink(missing_ok=True)
        return texts


class ToyModel:
    def __init__(self, path, *, device):
        settings = read_settings(path)
        self.control, self.confidence = Control(settings["control"]), settings["confidence"]
        self.device = device
        if self.control.armed(f"no-{device}") is not None:
            raise RuntimeError(f"no {device} here")
        if "default_worker" in " ".join(sys.orig_argv):
            self.control.note("loaded", device=device, home=str(Path.home()))
            sys.addaudithook(self._disturb_writing)

    def prepare(self, text, mentions=None):
        if self._hits("crash", text):
            self.control.note("crashed")
            os.kill(os.getpid(), signal.SIGKILL)
        if self._hits("raise", text):
            raise ValueError("a bad\ndocument \ud800")
        if self._hits("hold", text):
            self.control.note("held")
            while self._hits("hold", text):
                time.sleep(0.02)
        return text

    def infer(self, batch):
        for text in (text for text in batch if "Report" in text):
            self.control.note("computed", text=text, device=self.device)
        return [[word.span() for word in re.finditer(r"\w+", text)] for text in batch]

    def finish(self, text, spans):
        lemmas = [text[start:end].lower() for start, end in spans]
        words = np.array([i for i, lemma in enumerate(lemmas) if lemma.endswith("ed")], int)
        first, second = candidate_pairs(words)
        same = [lemmas[words[a]] == lemmas[words[b]] for a, b in zip(first, second, strict=True)]
        zeros, n = np.zeros(len(words), int), len(spans)
        parse = Parse(
            text=text,
            starts=np.array([start for start, _ in spans], int),
            ends=np.array([end for _, end in spans], int),
            sentences=np.zeros(n, int),
            lemmas=lemmas,
            upos=["X"] * n,
            xpos=["X"] * n,
            heads=np.array([-1] + [0] * (n - 1)),
            relations=["root"] + ["dep"] * (n - 1),
        )
        return Analysis(
            parse=parse,
            triggers=Triggers(
                words=words, types=zeros, realis=zeros, confidence=zeros + self.confidence
            ),
            pairs=PairScores(first=first, second=second, logits=np.where(same, 9.0, -9.0)),
            sentence_vectors=np.zeros((1, 2)),
            pronouns=[],
        )

    def _hits(self, fault, text):
        marker = self.control.armed(fault)
        return marker is not None and fnmatchcase(text, f"*{marker}*")

    def _disturb_writing(self, event, arguments):
        if event == "os.rename" and self._hits("stall-before", str(arguments[1])):
            self.control.note("stalled")
            while self._hits("stall-before", str(arguments[1])):
                time.sleep(0.02)
        is_temporary = event == "open" and str(arguments[0]).endswith(".tmp")
        if is_temporary and (room := self.control.armed("disk-room")):
            self.control.note("files")
            if len(self.control.notes("files")) > int(room):
                Path(arguments[0]).symlink_to("/dev/full")
