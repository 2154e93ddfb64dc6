import unittest

from main import plugin
from okfwiki import Source


class ImporterTest(unittest.TestCase):
    def test_questions_become_headings(self) -> None:
        imported = plugin.run(Source("raw/Leave.faq", b"Q: Who approves it?\nA: Your lead.\n"))
        self.assertEqual(imported.documents, {"": "# Leave\n\n## Who approves it?\n\nYour lead.\n"})
