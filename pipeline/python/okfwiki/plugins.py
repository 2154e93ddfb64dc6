"""The two kinds of plugin."""

import dataclasses
import sys
from collections.abc import Callable
from dataclasses import dataclass
from types import ModuleType
from typing import Any, Generic, TypeVar

from .documents import Document, Import, Part, Patch, Source
from .options import decode

Options = TypeVar("Options")


@dataclass
class NoOptions:
    """The options of a plugin that takes none."""


@dataclass(eq=False)
class Stage(Generic[Options]):
    """One step of the pipeline.

    `logic` is called from several threads at once, and an exception fails that
    document alone. `options` is the dataclass that okfwiki.yaml's are decoded
    into; its __post_init__ refuses them by raising ValueError.
    """

    name: str
    logic: Callable[[Document, Options], Patch]
    needs: Part
    options: type[Options]
    batch_size: int = 0
    """The most documents in one call. The timeout is for a call, so a slow stage needs few."""

    def run(self, document: Document, /, **options: Any) -> Patch:
        """Runs the stage for a test, on only the parts that it asks for."""
        unasked = [name.lower() for name, p in Part.__members__.items() if p not in self.needs]
        blanks = {name: getattr(Document(), name) for name in unasked}
        return self.logic(dataclasses.replace(document, **blanks), decode(self.options, options))

    def serve(self) -> None:
        """Answers the host's calls until the host is done."""
        _server().serve_stage(self)


@dataclass(eq=False)
class Importer(Generic[Options]):
    """Turns files into markdown. `logic` and `options` work as a Stage's do."""

    name: str
    logic: Callable[[Source, Options], Import]
    extensions: list[str]
    """In lower case and with the dot, as in ".docx"."""
    options: type[Options]

    def run(self, source: Source, /, **options: Any) -> Import:
        """Runs the importer for a test."""
        return self.logic(source, decode(self.options, options))

    def serve(self) -> None:
        """Answers the host's calls until the host is done."""
        _server().serve_importer(self)


def _server() -> ModuleType:
    try:
        from . import server
    except ModuleNotFoundError:
        sys.exit(f"it needs grpcio and protobuf: `python3 -m pip install grpcio protobuf`, as {sys.executable}")
    return server
