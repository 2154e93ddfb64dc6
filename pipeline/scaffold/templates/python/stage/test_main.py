import unittest

from main import plugin
from okfwiki import Document


class StageTest(unittest.TestCase):
    def test_reading_time(self) -> None:
        patch = plugin.run(Document(body="Page the engineer on call."), words_per_minute=2)
        self.assertEqual(patch.set, {"reading_minutes": 3})
