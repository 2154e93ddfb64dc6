"""An example of an organization's own classifier, with a confidence and its reasons.

It belongs after the built-in `classify`, whose guess it replaces where it is sure enough.
To run it, copy this folder's files over those of `okfwiki plugin new stage DIR --lang python`.
"""

import math
import re
from dataclasses import dataclass, field

from okfwiki import Document, Part, Patch, Stage


@dataclass
class Signal:
    """A pattern in one place, and how far it alone would settle a document's type."""

    place: str
    pattern: str
    weight: float


SIGNALS = {
    "postmortem": [
        Signal("path", r"/(incidents|postmortems)/", 0.6),
        Signal("title", r"\bINC-\d+", 0.7),
        Signal("heading", r"^timeline$", 0.3),
        Signal("heading", r"^(root cause|contributing factors)", 0.6),
    ],
    "decision": [
        Signal("path", r"/(adr|decisions)/", 0.7),
        Signal("title", r"\bADR[- ]?\d+", 0.8),
        Signal("heading", r"^decision$", 0.4),
        Signal("heading", r"^(consequences|alternatives considered)$", 0.4),
    ],
    "runbook": [
        Signal("title", r"\brunbook\b", 0.8),
        Signal("heading", r"^(symptoms|diagnosis)$", 0.4),
        Signal("heading", r"^(mitigation|rollback|escalation)$", 0.4),
    ],
}


@dataclass
class Options:
    min_confidence: float = field(default=0.5, metadata={"minimum": 0, "maximum": 1})


def evidence(doc: Document, signals: list[Signal]) -> tuple[float, list[str]]:
    """Returns the chance that at least one matching signal is right, and those that match."""
    texts = {"path": [doc.path], "title": [doc.title], "heading": [h.text for h in doc.headings]}
    doubt, reasons = 1.0, []
    for signal in signals:
        matches = (re.search(signal.pattern, text, re.IGNORECASE) for text in texts[signal.place])
        if match := next(filter(None, matches), None):
            doubt *= 1 - signal.weight
            reasons.append(f'{signal.place} has "{match[0]}"')
    return 1 - doubt, reasons


def classify(doc: Document, options: Options) -> Patch:
    if doc.frontmatter.get("type") and not doc.confidence:
        return Patch(reasons=["the source gives its own type"])
    found = {kind: evidence(doc, signals) for kind, signals in SIGNALS.items()}
    best = max(found, key=lambda kind: found[kind][0])
    score, reasons = found.pop(best)
    # Evidence for another type counts against this one.
    confidence = round(score * math.prod(1 - rival / 2 for rival, _ in found.values()), 2)
    if not reasons or confidence < options.min_confidence:
        return Patch()
    return Patch(set={"type": best}, remove=["subtype"], confidence=confidence, reasons=reasons)


plugin = Stage("classifier", classify, needs=Part.FRONTMATTER | Part.HEADINGS, options=Options)

if __name__ == "__main__":
    plugin.serve()
