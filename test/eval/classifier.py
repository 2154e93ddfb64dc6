"""Measures the learned classifier through the real binary, beside scikit-learn.

    python test/eval/classifier.py ./okfwiki SET/labels.csv...

A labels.csv has the columns `path` and `label`. Frontmatter is stripped from
every document. It needs scikit-learn, and a system with getrusage.
"""

import argparse
import csv
import json
import os
import re
import resource
import statistics
import subprocess
import tempfile
import time
from collections import namedtuple
from pathlib import Path

from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.model_selection import StratifiedKFold
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC

Document = namedtuple("Document", "name text label")


def read(listing):
    with listing.open() as rows:
        for row in csv.DictReader(rows):
            path = listing.parent / row["path"]
            text = re.sub(r"\A---\n.*?\n---[ \t]*\n", "", path.read_text("utf-8-sig", "replace"), flags=re.S)
            yield Document(path.name, text, row["label"])


def write(folder, documents, by_label=False):
    """Gives each document a folder of its own, since names repeat."""
    for i, document in enumerate(documents):
        path = folder / (document.label if by_label else "") / f"{i:05}" / document.name
        path.parent.mkdir(parents=True)
        path.write_text(document.text, "utf-8")
    return folder


def okfwiki(root, *arguments):
    root.mkdir(exist_ok=True)
    environment = os.environ | {"XDG_CACHE_HOME": f"{root}-cache"}
    command = [options.binary, *arguments, "--json", "--root", root]
    return json.loads(subprocess.run(command, env=environment, check=True, stdout=subprocess.PIPE).stdout)


def fit_reference(documents):
    model = make_pipeline(TfidfVectorizer(sublinear_tf=True), LinearSVC())
    return model.fit([d.text for d in documents], [d.label for d in documents])


def splits(documents):
    for shuffle in range(options.shuffles):
        folds = StratifiedKFold(5, shuffle=True, random_state=shuffle)
        for seen, unseen in folds.split(documents, [d.label for d in documents]):
            yield shuffle, [documents[i] for i in seen], [documents[i] for i in unseen]


def ours(seen, unseen):
    """Training calibrates on folds of its own, so the unseen play no part in it."""
    with tempfile.TemporaryDirectory() as scratch:
        scratch = Path(scratch)
        okfwiki(scratch / "root", "train", "--from", write(scratch / "seen", seen, by_label=True))
        answers = okfwiki(scratch / "root", "classify", write(scratch / "unseen", unseen))["documents"]
    return [(answer["type"], answer["confidence"]) for answer in answers]


def reference(seen, unseen):
    return [(label, None) for label in fit_reference(seen).predict([d.text for d in unseen])]


def cross_validate(title, classifier, documents):
    right, outcomes = [0] * options.shuffles, []
    for shuffle, seen, unseen in splits(documents):
        for document, (label, confidence) in zip(unseen, classifier(seen, unseen), strict=True):
            right[shuffle] += label == document.label
            if confidence:
                outcomes.append((confidence, label == document.label))
    shares = [n / len(documents) for n in right]
    print(f"{title}: {statistics.mean(shares):.1%} ({min(shares):.1%} to {max(shares):.1%})")
    for low, high in (0.9, 2), (0.6, 0.9), (0, 0.6):
        if band := [hit for confidence, hit in outcomes if low <= confidence < high]:
            print(f"  confidence from {low}: {len(band) / len(outcomes):.0%} of documents, {statistics.mean(band):.1%} right")


def timed(work, *arguments):
    """Returns the seconds on the clock, and of CPU in this process and its children."""

    def now():
        children = resource.getrusage(resource.RUSAGE_CHILDREN)
        return time.perf_counter(), time.process_time() + children.ru_utime + children.ru_stime

    before = now()
    work(*arguments)
    return [end - start for start, end in zip(before, now())]


def compare_speed(documents, scratch):
    # A number in each title keeps the repeats from being the same document.
    repeated = (documents[i % len(documents)] for i in range(1000))
    thousand = [d._replace(text=d.text.replace("# ", f"# {i} ", 1)) for i, d in enumerate(repeated)]
    examples = write(scratch / "examples", thousand, by_label=True)
    runs = {"train": [], "scikit-learn's fit": [], "ingest": [], "ingest with a model": []}
    for run in range(options.runs):
        plain, trained = scratch / f"plain{run}", scratch / f"trained{run}"
        runs["train"].append(timed(okfwiki, trained, "train", "--from", examples))
        runs["scikit-learn's fit"].append(timed(fit_reference, thousand))
        for title, root in ("ingest", plain), ("ingest with a model", trained):
            write(root / "raw", thousand)
            runs[title].append(timed(okfwiki, root, "ingest"))
    for title, times in runs.items():
        clock, cpu = map(statistics.median, zip(*times))
        print(f"{title}, 1,000 documents: {clock:.2f} s, {cpu:.2f} s of CPU")
    print(f"classifier.json: {(trained / 'classifier.json').stat().st_size // 1000} KB")


parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("binary")
parser.add_argument("listings", nargs="+", type=Path)
parser.add_argument("--shuffles", type=int, default=5, help="0 skips accuracy")
parser.add_argument("--runs", type=int, default=7, help="0 skips speed")
options = parser.parse_args()

labelled = [document for listing in options.listings for document in read(listing)]
if options.shuffles:
    cross_validate("okfwiki", ours, labelled)
    cross_validate("okfwiki without file names", ours, [d._replace(name="document.md") for d in labelled])
    cross_validate("scikit-learn", reference, labelled)
if options.runs:
    with tempfile.TemporaryDirectory() as folder:
        compare_speed(labelled, Path(folder))
