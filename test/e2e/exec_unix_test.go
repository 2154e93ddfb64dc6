//go:build unix

package e2e

import (
	"os"
	"testing"
)

const convertScript = `#!/bin/sh
case $(cat "$1") in
  fail) echo "no such font" >&2; exit 3 ;;
  hang) sleep 600 ;;
  crash) kill -s KILL $PPID ;;
  flood) yes ;;
  blank) ;;
  files) echo progress; mkdir "$2/out"; echo pixels > "$2/out/p.png"; echo "# Left ![](p.png)" > "$2/out/page.md" ;;
  *) echo "# Converted"; cat "$1" ;;
esac
`

func TestExecImporter(t *testing.T) {
	t.Parallel()
	w := newWiki(t, files{
		"okfwiki.yaml":     "importers:\n  - use: exec\n    timeout: 3s\n    options: { extensions: [.scan, TXT], command: [tools/convert, \"{input}\", \"{output}\"] }\n",
		"tools/convert":    convertScript,
		"raw/-$(id);.SCAN": "words", "raw/mine.txt": "before the built-in one", "raw/files.scan": "files",
		"raw/fail.scan": "fail", "raw/hang.scan": "hang", "raw/crash.scan": "crash", "raw/flood.scan": "flood", "raw/blank.scan": "blank",
	})
	must(t, os.Chmod(w.path("tools/convert"), 0o755))
	w.run(1, "ingest")
	result := w.trust().ingest(1)
	equal(t, "counts", result.tally(), counts{"created": 3, "failed": 5})
	for name, cause := range map[string]string{"fail": "no such font", "hang": "did not answer", "crash": "crashed", "flood": "32 MiB", "blank": "no text"} {
		contains(t, result.of("raw/"+name+".scan").remarks(), cause)
	}
	contains(t, w.read("wiki/mine.md"), "# Converted")
	contains(t, w.read("wiki/files.md"), "# Left ![](assets/")

	w.write("tools/convert", convertScript+"\n")
	_, stderr := w.run(1, "ingest")
	contains(t, stderr, "changed since you trusted it")
}
