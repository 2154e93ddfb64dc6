package e2e

import (
	"fmt"
	"testing"

	"github.com/gofrs/flock"
)

type misbehaviour struct {
	way string
	// says is in the report. Without it, no document fails.
	says string
	// atStart means that no document is run.
	atStart bool
	// waits means that it costs a timeout, which is then a short one.
	waits bool
}

func TestMisbehavingPlugin(t *testing.T) {
	t.Parallel()
	program := newFolder(t, nil).addProgram("misbehave.exe", "./test/e2e/misbehave")
	each(t, map[string]misbehaviour{
		"exits at once":          {way: "exit", atStart: true, says: "no licence file"},
		"never starts":           {way: "never-start", atStart: true, waits: true, says: "not ready within 2s"},
		"prints junk":            {way: "junk", atStart: true, says: `printed "Welcome to Acme!"`},
		"speaks another version": {way: "version", atStart: true, says: "version: 2"},
		"hangs":                  {way: "hang", waits: true, says: "did not answer within 2s"},
		"dies in mid-batch":      {way: "die", says: "out of widgets"},
		"returns a huge body":    {way: "huge-body", says: "over 32 MiB"},
		"returns a huge reply":   {way: "huge-reply", says: "larger than max"},
		"drops findings":         {way: "drop-findings", says: "would drop 1 of the findings"},
		"chatters":               {way: "chatter"},
		"leaves a child":         {way: "child"},
		"leaves a child to die":  {way: "child-and-die", says: "crashed"},
	}, func(t *testing.T, m misbehaviour) {
		const poison, node, others = "raw/many/0002.md", "wiki/many/0002.md", 5
		w := ingested(t, files{poison: "# Poison\n"})
		w.edit(node, "---\n", "---\nfindings: [Recorded by hand.]\n")
		w.writeAll(manySources(others + 1))
		w.write(poison, "# Poison\n\nRevised.\n")
		lock := newFolder(t, files{"lock": ""}).path("lock")
		timeout := map[bool]string{true: "2s", false: "20s"}[m.waits]
		w.write("okfwiki.yaml", fmt.Sprintf("stages:\n  - use: preserve\n  - {name: acme, command: [%q, %s, %q], timeout: %s}\n", program, m.way, lock, timeout))

		switch before := w.read(node); {
		case m.atStart:
			w.untouched("wiki", func() {
				stdout, stderr := w.run(1, "ingest", "--trust")
				contains(t, stdout+stderr, "okfwiki.yaml:3", "the acme stage could not start", m.says)
			})
		case m.says != "":
			got := w.ingest(1, "--trust")
			equal(t, "counts", got.tally(), counts{"created": others, "failed": 1})
			contains(t, got.of(poison).remarks(), m.says)
			equal(t, "the failed document's node", w.read(node), before)
		default:
			equal(t, "counts", w.ingest(0, "--trust").tally(), counts{"created": others, "updated": 1})
			contains(t, w.read(node), "Recorded by hand.", "Revised.")
		}
		if !m.atStart {
			contains(t, w.read("wiki/many/0001.md"), "stamp: "+m.way)
			contains(t, w.read("wiki/many/0003.md"), "stamp: "+m.way)
		}
		allGone := flock.New(lock)
		defer allGone.Close()
		eventually(t, "the plugin's processes are gone", func() bool {
			locked, _ := allGone.TryLock()
			return locked
		})
	})
}
