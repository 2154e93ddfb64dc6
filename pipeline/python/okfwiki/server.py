"""Serves a plugin over gRPC, to the host that started it or to any that attaches."""

import contextlib
import functools
import json
import os
import sys
import tempfile
import traceback
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import grpc

from . import wire
from .documents import Diagnostic, Import, Part, Source
from .options import decode, schema_of
from .plugins import Importer, Stage

MAX_REQUEST_BYTES = 256 << 20
MAX_CALLS = 8


def serve_stage(stage: Stage[Any]) -> None:
    def describe(request: Any) -> dict[str, Any]:
        needs = [f"PART_{name}" for name, part in Part.__members__.items() if part in stage.needs]
        return _description(stage, request) | {"needs": needs, "batch_size": stage.batch_size}

    def result(document: Any, options: Any) -> dict[str, Any]:
        try:
            patch = stage.logic(wire.decode_document(document), options)
            return {"patch": wire.encode_patch(patch, document)}
        except Exception as error:
            return {"error": _explain(error)}

    def process(request: Any) -> dict[str, Any]:
        options = _options(stage, request.options_json)
        return {"results": [result(document, options) for document in request.documents]}

    calls = {
        "DescribeStage": _unary("DescribeStage", describe),
        "Process": _unary("Process", process),
    }
    _serve(stage.name, "StageService", calls)


def serve_importer(importer: Importer[Any]) -> None:
    def describe(request: Any) -> dict[str, Any]:
        return _description(importer, request) | {"extensions": importer.extensions}

    def convert(requests: Iterator[Any], _context: Any) -> Iterator[Any]:
        header = next(requests).source
        source = Source(header.path, b"".join(request.chunk for request in requests))
        try:
            options = _options(importer, header.options_json)
            yield from wire.encode_import(importer.logic(source, options))
        except Exception as error:
            failure = Diagnostic("error", "import-failed", _explain(error))
            yield from wire.encode_import(Import(diagnostics=[failure]))

    calls = {
        "DescribeImporter": _unary("DescribeImporter", describe),
        "Import": grpc.stream_stream_rpc_method_handler(convert, *_codecs("Import")),
    }
    _serve(importer.name, "ImporterService", calls)


@functools.lru_cache(maxsize=1)
def _options(plugin: Stage[Any] | Importer[Any], options_json: str) -> Any:
    """Every request carries the options, and decoding them may be slow."""
    return decode(plugin.options, json.loads(options_json or "{}"))


def _description(plugin: Stage[Any] | Importer[Any], request: Any) -> dict[str, Any]:
    description = {"name": plugin.name}
    try:
        description["options_schema_json"] = json.dumps(schema_of(plugin.options))
        _options(plugin, request.options_json)
    except Exception as error:
        description["options_error"] = str(error) or repr(error)
    return description


def _explain(error: Exception) -> str:
    """Prints the traceback, and returns the line that goes into the report."""
    traceback.print_exception(error)
    frames = traceback.extract_tb(error.__traceback__)
    authors = [f for f in frames if os.path.dirname(f.filename) != os.path.dirname(__file__)]
    place = f" ({os.path.basename(authors[0].filename)}:{authors[0].lineno})" if authors else ""
    return f"{type(error).__name__}: {error}{place}".encode(errors="replace").decode()


def _codecs(call: str) -> tuple[Any, Any]:
    request, response = wire.message(f"{call}Request"), wire.message(f"{call}Response")
    return request.FromString, response.SerializeToString


def _unary(call: str, answer: Callable[[Any], dict[str, Any]]) -> Any:
    response = wire.message(f"{call}Response")
    return grpc.unary_unary_rpc_method_handler(lambda request, _context: response(**answer(request)), *_codecs(call))


def _serve(name: str, service: str, calls: dict[str, Any]) -> None:
    server = grpc.server(
        ThreadPoolExecutor(MAX_CALLS),
        handlers=[grpc.method_handlers_generic_handler(f"{wire.PACKAGE}.{service}", calls)],
        options=[("grpc.max_receive_message_length", MAX_REQUEST_BYTES)],
    )
    if os.environ.get("OKFWIKI_PLUGIN") == "1":
        _run(server, f"1|1|{_listen(server)}|grpc")
    elif os.environ.get("OKFWIKI_DEBUG") == "1":
        with tempfile.TemporaryDirectory(prefix="okfwiki") as folder:
            _run(server, f"okfwiki ingest --attach {name}={_listen_in(server, folder)}")
    else:
        sys.exit(f"{name} is an okfwiki plugin: list it in okfwiki.yaml, or set OKFWIKI_DEBUG=1")


def _listen(server: Any) -> str:
    """Listens for the host, and returns the network and address of the handshake."""
    if os.name == "nt":
        return f"tcp|127.0.0.1:{server.add_insecure_port('127.0.0.1:0')}"
    return f"unix|{_listen_in(server, os.environ['PLUGIN_UNIX_SOCKET_DIR'])}"


def _listen_in(server: Any, folder: str) -> str:
    socket = os.path.join(folder, "plugin")
    server.add_insecure_port(f"unix:{socket}")
    return socket


def _run(server: Any, announcement: str) -> None:
    server.start()
    print(announcement, flush=True)
    with contextlib.suppress(KeyboardInterrupt):
        server.wait_for_termination()
    server.stop(None).wait()
