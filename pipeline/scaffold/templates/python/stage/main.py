"""An okfwiki stage. It notes how long each document takes to read."""

from dataclasses import dataclass

from okfwiki import Document, Part, Patch, Stage


@dataclass
class Options:
    words_per_minute: int = 200

    def __post_init__(self) -> None:
        if self.words_per_minute < 1:
            raise ValueError("words_per_minute must be at least 1")


def process(doc: Document, options: Options) -> Patch:
    words = len(doc.body.split())
    minutes = 1 + words // options.words_per_minute
    return Patch(set={"reading_minutes": minutes}, reasons=[f"it has {words} words"])


# It is sent no part of a document but those it needs; add more with |.
plugin = Stage("PLUGIN_NAME", process, needs=Part.BODY, options=Options)

if __name__ == "__main__":
    plugin.serve()
