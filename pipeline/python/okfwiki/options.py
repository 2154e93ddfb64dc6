"""Decodes a plugin's options into its dataclass, and derives their JSON Schema from it."""

import dataclasses
import types
from typing import Any, Union, get_args, get_origin, get_type_hints

JSON_TYPES: dict[Any, str] = {
    str: "string",
    bool: "boolean",
    int: "integer",
    float: "number",
    list: "array",
    dict: "object",
}


def schema_of(hint: Any) -> dict[str, Any]:
    """Returns the JSON Schema of a type. A field's metadata, such as a description, is added."""
    if inner := _optional(hint):
        return {"anyOf": [schema_of(inner), {"type": "null"}]}
    if dataclasses.is_dataclass(hint):
        hints = get_type_hints(hint)
        fields = dataclasses.fields(hint)
        properties = {f.name: schema_of(hints[f.name]) | dict(f.metadata) for f in fields}
        return {"type": "object", "properties": properties, "additionalProperties": False}
    kind, arguments = get_origin(hint) or hint, get_args(hint)
    if kind not in JSON_TYPES:
        raise TypeError(f"an option cannot be a {hint}; use JSON's types or a dataclass")
    schema: dict[str, Any] = {"type": JSON_TYPES[kind]}
    if arguments:
        schema["items" if kind is list else "additionalProperties"] = schema_of(arguments[-1])
    return schema


def decode(hint: Any, value: Any, path: str = "options") -> Any:
    """Returns decoded JSON as the given type, or raises a ValueError that names the option."""
    if inner := _optional(hint):
        return None if value is None else decode(inner, value, path)
    if dataclasses.is_dataclass(hint):
        return _decode_fields(hint, decode(dict, value, path), path)
    kind, arguments = get_origin(hint) or hint, get_args(hint)
    if kind is float and type(value) is int:
        return float(value)
    if type(value) is not kind:
        raise ValueError(f"{path} must be of type {JSON_TYPES[kind]}, not {value!r}")
    if arguments and kind is list:
        return [decode(arguments[0], item, f"{path}[{i}]") for i, item in enumerate(value)]
    if arguments:
        return {key: decode(arguments[1], item, f"{path}.{key}") for key, item in value.items()}
    return value


def _decode_fields(cls: Any, given: dict[str, Any], path: str) -> Any:
    hints = get_type_hints(cls)
    for key in given:
        if key not in hints:
            raise ValueError(f"{path}.{key} is unknown; allowed: {', '.join(hints) or 'none'}")
    for f in dataclasses.fields(cls):
        if f.name not in given and f.default is f.default_factory is dataclasses.MISSING:
            raise ValueError(f"{path}.{f.name} is missing")
    return cls(**{key: decode(hints[key], item, f"{path}.{key}") for key, item in given.items()})


def _optional(hint: Any) -> Any:
    """Returns T for `T | None`, and None for any other type."""
    others = [a for a in get_args(hint) if a is not types.NoneType]
    return others[0] if get_origin(hint) in (Union, types.UnionType) and len(others) == 1 else None
