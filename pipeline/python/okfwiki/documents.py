"""What plugins receive and return. Lines are the source file's, and count from 1."""

import enum
import typing
from dataclasses import dataclass, field
from typing import Any


class Literal(str):
    """A number, boolean or date in frontmatter, as written, so 1.0 never becomes 1."""


class Part(enum.Flag):
    """The parts of a Document that a stage must ask for. Combine them with |."""

    FRONTMATTER = enum.auto()
    BODY = enum.auto()
    OPENING = enum.auto()
    HEADINGS = enum.auto()
    BULLETS = enum.auto()
    TABLES = enum.auto()
    FENCES = enum.auto()
    PREVIOUS = enum.auto()


@dataclass
class Heading:
    level: int
    text: str
    line: int = 1


@dataclass
class Bullet:
    """A list item that starts with a bold label. The rest is markdown."""

    label: str
    rest: str
    line: int = 1


@dataclass
class Table:
    """A table, whose cells are markdown. Row i is on line + 2 + i."""

    header: list[str]
    rows: list[list[str]]
    line: int = 1


@dataclass
class Fence:
    info: str
    code: str
    line: int = 1


@dataclass
class Node:
    """What the wiki already holds for a document."""

    kept: dict[str, Any]
    """Its `created`, and the findings, rules, relations and pinned_views recorded on it."""
    has_widget: bool = False


@dataclass
class Document:
    """A source on its way to becoming a node, with the earlier stages' patches applied."""

    path: str = "raw/source.md"
    title: str = ""
    direct: bool = False
    """Handed over through ingest_document, not found in raw/."""
    body_line: int = 1
    confidence: float = 0.0
    """Above 0 if `type` is an earlier stage's guess."""

    frontmatter: dict[str, Any] = field(default_factory=dict)
    """Its values are str, Literal, None, list and dict."""
    body: str = ""
    opening: str = ""
    """The first 2,048 bytes of the body."""
    headings: list[Heading] = field(default_factory=list)
    bullets: list[Bullet] = field(default_factory=list)
    tables: list[Table] = field(default_factory=list)
    fences: list[Fence] = field(default_factory=list)
    previous: Node | None = None


@dataclass
class Diagnostic:
    """A line of the ingest's report. An error fails the document or file."""

    severity: typing.Literal["error", "warning", "note"]
    code: str
    message: str
    remedy: str = ""
    line: int = 0


@dataclass
class Patch:
    """What a stage proposes for one document. Patch() changes nothing."""

    set: dict[str, Any] = field(default_factory=dict)
    """Frontmatter keys to set. Numbers, booleans and dates are welcome too.

    None keeps the spelling, such as ~, of a null that the document has in that place.
    """
    remove: list[str] = field(default_factory=list)
    body: str | None = None
    widget: str = ""
    """The self-contained HTML of the node's widget."""
    confidence: float = 0.0
    """How sure the stage is of the `type` in `set`: above 0 and at most 1."""
    reasons: list[str] = field(default_factory=list)
    reject: str = ""
    """Why the document must stay out of the wiki. It should not quote the document."""
    redacted: bool = False
    """The patch takes out something that must not be shown, so the host withholds the original."""
    diagnostics: list[Diagnostic] = field(default_factory=list)


@dataclass
class Source:
    """A file to import."""

    path: str
    content: bytes


@dataclass
class Import:
    """All that one file holds. Names are relative paths; a file's only document is named ""."""

    documents: dict[str, str] = field(default_factory=dict)
    """Markdown by name."""
    assets: dict[str, bytes] = field(default_factory=dict)
    """What the documents link to, such as images."""
    files: dict[str, bytes] = field(default_factory=dict)
    """Those of an archive. The host gives each to the importer for its extension."""
    diagnostics: list[Diagnostic] = field(default_factory=list)
