package e2e

import (
	"errors"
	"os"
	"strings"
	"syscall"
	"testing"
)

const diskBlock = 4096

// useSmallDisk puts a tmpfs of 2 MiB over an empty folder.
func (f folder) useSmallDisk() {
	f.t.Helper()
	if err := syscall.Mount("tmpfs", f.root, "tmpfs", 0, "size=2m"); err != nil {
		f.t.Skipf("a real full disk needs a tmpfs, which cannot be mounted here: %v", err)
	}
	f.t.Cleanup(func() { must(f.t, syscall.Unmount(f.root, syscall.MNT_DETACH)) })
}

// fillDisk leaves so many blocks free, until the file .filler is removed.
func (f folder) fillDisk(free int) {
	f.t.Helper()
	if err := os.WriteFile(f.path(".filler"), make([]byte, 4<<20), 0o644); !errors.Is(err, syscall.ENOSPC) {
		f.t.Fatalf("filling the disk: %v", err)
	}
	info, err := os.Stat(f.path(".filler"))
	must(f.t, err)
	must(f.t, os.Truncate(f.path(".filler"), info.Size()-int64(free)*diskBlock))
}

// Each write gets one more free block at a time, so it runs out at each point that needs one.
func TestFullDiskRefusesAWriteWhole(t *testing.T) {
	t.Parallel()
	w := newWiki(t, nil)
	w.useSmallDisk()
	long := strings.Repeat("Pages wake the walrus.\n", 400)
	w.writeAll(files{"raw/a.md": "# A\n\n" + long, "wiki/b.md": "See [[a]].\n", logFile: strings.Repeat("\n", diskBlock-60)})
	w.ingest(0)
	c := w.connect()
	for _, s := range []step{
		{tool: "record_finding", arguments: args{"id": "a", "text": "An ocelot got in."}},
		{tool: "ingest_document", arguments: args{"id": "a", "content": "# A\n\nA narwhal.\n" + long + widgetFence}},
		{tool: "edit_node", arguments: args{"id": "b", "append": long}},
		{tool: "move_node", arguments: args{"id": "a", "to": "ops/c"}},
		{tool: "delete_node", arguments: args{"id": "ops/c"}},
	} {
		before := w.content()
		for free := 0; ; free++ {
			w.fillDisk(free)
			err := c.succeeds(s.tool, s.arguments)
			c.finds("see", "b")
			w.remove(".filler")
			if err == nil && free > 0 {
				break
			}
			if err == nil || !strings.Contains(err.Error(), "space") {
				t.Fatalf("%s with %d free blocks: got %v, want a lack of space", s.tool, free, err)
			}
			equal(t, "the files after a refused "+s.tool, w.content(), before)
		}
	}
	equal(t, "the versions", w.versions("ops/c"), []string{"delete", "move", "update", "finding"})
	w.run(0, "restore", "ops/c")
	c.finds("narwhal ocelot", "ops/c")
}

func TestIngestOnAFullDiskIsFinishedOnceThereIsRoom(t *testing.T) {
	t.Parallel()
	const n = 100
	w := newWiki(t, nil)
	w.useSmallDisk()
	w.writeAll(manySources(n))
	w.fillDisk(80)
	stdout, stderr := w.run(1, "ingest")
	contains(t, stdout+stderr, "space")
	w.remove(".filler")
	w.ingest(0)
	equal(t, "the files", w.content(), ingested(t, manySources(n)).content())
}

func TestSearchIsFreshWhenTheCacheDiskIsFull(t *testing.T) {
	t.Parallel()
	w := newWiki(t, files{"wiki/a.md": markedPage(0)})
	w.home.useSmallDisk()
	c := w.connect()
	c.sees("a", 0)
	w.home.fillDisk(0)
	for i := 1; i <= 5; i++ {
		w.write("wiki/a.md", markedPage(i))
		c.sees("a", i)
	}
	equal(t, "the command's results", runJSON[hits](w, 0, "search", marker(5)).ids(), []string{"a"})
}
