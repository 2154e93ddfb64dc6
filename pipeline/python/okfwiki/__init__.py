"""The SDK for okfwiki's plugins in Python 3.10 or later.

A Stage proposes changes to documents, and an Importer turns other formats into
markdown. Call `serve` on one of them before printing anything. Only `serve`
needs grpcio and protobuf.
"""

from .documents import (
    Bullet,
    Diagnostic,
    Document,
    Fence,
    Heading,
    Import,
    Literal,
    Node,
    Part,
    Patch,
    Source,
    Table,
)
from .plugins import Importer, NoOptions, Stage

__all__ = [
    "Bullet",
    "Diagnostic",
    "Document",
    "Fence",
    "Heading",
    "Import",
    "Importer",
    "Literal",
    "NoOptions",
    "Node",
    "Part",
    "Patch",
    "Source",
    "Stage",
    "Table",
]
