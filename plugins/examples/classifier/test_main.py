import unittest

from main import plugin
from okfwiki import Document, Heading


class ClassifierTest(unittest.TestCase):
    def test_signals_add_up(self) -> None:
        patch = plugin.run(Document(title="INC-42: slow queue", headings=[Heading(2, "Timeline")]))
        self.assertEqual((patch.set, patch.confidence), ({"type": "postmortem"}, 0.79))
        self.assertEqual(patch.reasons, ['title has "INC-42"', 'heading has "Timeline"'])

    def test_a_rival_lowers_the_confidence(self) -> None:
        doc = Document(title="INC-42", headings=[Heading(2, "Mitigation")])
        self.assertEqual(plugin.run(doc).confidence, 0.56)
        self.assertEqual(plugin.run(doc, min_confidence=0.6).set, {})

    def test_replaces_a_guess_but_not_a_given_type(self) -> None:
        doc = Document(title="ADR 7", frontmatter={"type": "memo"})
        self.assertEqual(plugin.run(doc).set, {})
        doc.confidence = 0.4
        self.assertEqual(plugin.run(doc).set, {"type": "decision"})
