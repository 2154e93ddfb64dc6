"""An okfwiki importer. It turns lines of "Q: …" and "A: …" into markdown."""

from pathlib import PurePosixPath

from okfwiki import Import, Importer, NoOptions, Source


def convert(source: Source, _: NoOptions) -> Import:
    text = f"# {PurePosixPath(source.path).stem}\n{source.content.decode()}"
    markdown = text.replace("\nQ: ", "\n\n## ").replace("\nA: ", "\n\n")
    return Import(documents={"": markdown})


plugin = Importer("PLUGIN_NAME", convert, extensions=[".faq"], options=NoOptions)

if __name__ == "__main__":
    plugin.serve()
