"""Converts the SDK's types to and from the contract's messages.

The messages are built from the contract's descriptor at start-up, because
generated code would tie a plugin to one release of protobuf.
"""

import dataclasses
import datetime
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from google.protobuf import descriptor_pb2, message_factory

from .documents import (
    Bullet,
    Diagnostic,
    Document,
    Fence,
    Heading,
    Import,
    Literal,
    Node,
    Patch,
    Table,
)

PACKAGE = "okfwiki.plugin.v1"

_descriptor = Path(__file__).with_name("contract.binpb").read_bytes()
_classes = message_factory.GetMessages([descriptor_pb2.FileDescriptorProto.FromString(_descriptor)])


def message(name: str) -> Any:
    """Returns the class of one of the contract's messages."""
    return _classes[f"{PACKAGE}.{name}"]


def decode_document(m: Any) -> Document:
    node = Node(_decode_fields(m.previous.kept), m.previous.has_widget)
    return Document(
        path=m.path,
        title=m.title,
        direct=m.direct,
        body_line=m.body_line,
        confidence=m.confidence,
        frontmatter=_decode_fields(m.frontmatter),
        body=m.body,
        opening=m.opening,
        headings=[Heading(h.level, h.text, h.line) for h in m.headings],
        bullets=[Bullet(b.label, b.rest, b.line) for b in m.bullets],
        tables=[Table(list(t.header), [list(r.cells) for r in t.rows], t.line) for t in m.tables],
        fences=[Fence(f.info, f.code, f.line) for f in m.fences],
        previous=node if m.HasField("previous") else None,
    )


def encode_patch(patch: Patch, document: Any) -> Any:
    """None cannot carry a spelling, so nulls take theirs from the document's message."""
    if not isinstance(patch, Patch):
        raise TypeError(f"a stage must return a Patch, not {type(patch).__name__}")
    diagnostics = [_encode_diagnostic(d) for d in patch.diagnostics]
    fields = vars(patch) | {"set": _encode_fields(patch.set, document.frontmatter), "diagnostics": diagnostics}
    return message("Patch")(**fields)


def encode_import(imported: Import) -> Iterator[Any]:
    if not isinstance(imported, Import):
        raise TypeError(f"an importer must return an Import, not {type(imported).__name__}")
    response = message("ImportResponse")
    for name, markdown in imported.documents.items():
        yield response(document=message("ImportedDocument")(name=name, markdown=markdown))
    for name, data in imported.assets.items():
        yield response(asset=message("Asset")(name=name, data=data))
    for name, data in imported.files.items():
        yield response(file=message("Asset")(name=name, data=data))
    for diagnostic in imported.diagnostics:
        yield response(diagnostic=_encode_diagnostic(diagnostic))


def _encode_diagnostic(d: Diagnostic) -> Any:
    fields = dataclasses.asdict(d) | {"severity": f"SEVERITY_{d.severity.upper()}"}
    return message("Diagnostic")(**fields)


def _decode_fields(fields: Iterable[Any]) -> dict[str, Any]:
    return {f.key: _decode_value(f.value) for f in fields}


def _decode_value(m: Any) -> Any:
    match m.WhichOneof("kind"):
        case "text":
            return m.text
        case "literal":
            return Literal(m.literal)
        case "list":
            return [_decode_value(item) for item in m.list.items]
        case "map":
            return _decode_fields(m.map.fields)
    return None


def _encode_fields(fields: Mapping[str, Any], former: Iterable[Any]) -> list[Any]:
    was = {f.key: f.value for f in former}
    return [message("Field")(key=key, value=_encode_value(v, was.get(key))) for key, v in fields.items()]


def _encode_items(items: Iterable[Any], former: Sequence[Any]) -> list[Any]:
    """Pairs nulls with nulls, so that adding or removing other items does not respell them."""
    nulls = (m for m in former if m.HasField("null"))
    others = (m for m in former if not m.HasField("null"))
    return [_encode_value(item, next(nulls if item is None else others, None)) for item in items]


def _encode_value(value: Any, former: Any) -> Any:
    encoded = message("Value")
    if former is None:
        former = encoded()
    match value:
        case None:
            return encoded(null=former.null)
        case bool():
            return encoded(literal=str(value).lower())
        case datetime.date():
            return encoded(literal=value.isoformat())
        case Literal() | int() | float():
            return encoded(literal=str(value))
        case str():
            return encoded(text=value)
        case list() | tuple():
            return encoded(list=message("List")(items=_encode_items(value, former.list.items)))
        case Mapping():
            return encoded(map=message("Map")(fields=_encode_fields(value, former.map.fields)))
    raise TypeError(f"frontmatter cannot hold a {type(value).__name__}")
