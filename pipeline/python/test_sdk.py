"""Tests what needs no host. The end-to-end tests run the rest under the real one."""

import unittest
from dataclasses import dataclass, field

from okfwiki import Document, NoOptions, Part, Patch, Stage
from okfwiki.options import decode, schema_of


@dataclass
class Rule:
    word: str
    weight: float = 1.0


@dataclass
class Options:
    rules: list[Rule] = field(default_factory=list, metadata={"description": "in order"})
    limits: dict[str, int] = field(default_factory=dict)
    owner: str | None = None


class OptionsTest(unittest.TestCase):
    def test_decodes_nested_options(self) -> None:
        given = {"rules": [{"word": "a", "weight": 2}], "limits": {"b": 1}, "owner": None}
        self.assertEqual(decode(Options, given), Options([Rule("a", 2.0)], {"b": 1}))

    def test_names_the_wrong_option(self) -> None:
        cases: list[tuple[object, str]] = [
            ({"rule": []}, "options.rule is unknown; allowed: rules, limits, owner"),
            ({"rules": [{}]}, "options.rules[0].word is missing"),
            ({"limits": {"b": True}}, "options.limits.b must be of type integer, not True"),
            ({"owner": 1}, "options.owner must be of type string, not 1"),
        ]
        for given, message in cases:
            with self.subTest(given), self.assertRaises(ValueError) as raised:
                decode(Options, given)
            self.assertEqual(str(raised.exception), message)

    def test_schema(self) -> None:
        properties = schema_of(Options)["properties"]
        self.assertEqual(properties["rules"]["description"], "in order")
        self.assertEqual(properties["rules"]["items"]["properties"]["weight"], {"type": "number"})
        self.assertEqual(properties["limits"]["additionalProperties"], {"type": "integer"})
        with self.assertRaisesRegex(TypeError, "cannot be"):
            schema_of(set[str])


class StageTest(unittest.TestCase):
    def test_sees_only_the_parts_it_needs(self) -> None:
        stage = Stage("echo", lambda d, _: Patch(body=d.body + d.opening), Part.OPENING, NoOptions)
        self.assertEqual(stage.run(Document(body="whole", opening="start")).body, "start")
