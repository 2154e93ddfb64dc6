package main

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"
)

// A conversion is one row of the imports table: files, and how a peer, if any, converts one.
type conversion struct {
	name  string
	files corpus
	peer  func(file string) []string
}

// imports times ingest beside pandoc and pdftotext, which must be on the PATH. The
// peers only convert, in two processes at once.
func (b bench) imports(ctx context.Context, pages corpus) error {
	documents, err := readCorpus(b.corpus, ".docx", ".pptx", ".xlsx", ".html")
	if err != nil {
		return err
	}
	var batch corpus
	for copied := range 10 {
		for _, p := range documents {
			batch = append(batch, page{fmt.Sprintf("copy-%d/%s", copied, p.name), p.text})
		}
	}
	pandoc := func(file string) []string {
		return []string{"pandoc", "--sandbox", "--to=gfm", "--output", file + ".out", file}
	}
	table := newTable()
	fmt.Fprintln(table, "\nfiles\tokfwiki\tpeer\tpeer/okfwiki\tpeak memory\twork done")
	for _, c := range []conversion{
		{fmt.Sprint(len(batch), " docx, pptx, xlsx and html"), batch, pandoc},
		{"a PDF of 300 pages", corpus{{"book.pdf", writeBook(pages, 300)}}, func(file string) []string { return []string{"pdftotext", file} }},
		{"a sheet of 100,000 rows", corpus{{"rows.xlsx", writeSheet(100_000)}}, nil}, // pandoc takes minutes and gigabytes
	} {
		ours, theirs, err := b.convert(ctx, c)
		if err != nil {
			return fmt.Errorf("%s: %w", c.name, err)
		}
		if c.peer == nil {
			fmt.Fprintf(table, "%s\t%s\t\t\t%s\t%s\n", c.name, brief(median(ours)), peakMemory(ours), ours[0].account)
			continue
		}
		fmt.Fprintf(table, "%s\t%s\t%s %s\t%.1f\t%s\t%s; %s\n", c.name, brief(median(ours)), c.peer("")[0], brief(median(theirs)),
			median(theirs).Seconds()/median(ours).Seconds(), peakMemory(ours), ours[0].account, theirs[0].account)
	}
	if err := table.Flush(); err != nil {
		return err
	}
	return b.recall(ctx)
}

// convert leaves out a first run, which fills the plugins' caches for the others.
func (b bench) convert(ctx context.Context, c conversion) (ours, theirs []sample, err error) {
	for run := range b.runs + 1 {
		w, err := b.newWorkspace(okfwiki, "raw", c.files)
		if err != nil {
			return nil, nil, err
		}
		w.home = filepath.Join(b.scratch, "imports-home")
		own, err := ingest("created", 0)(ctx, w)
		if err != nil {
			return nil, nil, err
		}
		if run == 0 {
			fmt.Fprintf(os.Stderr, "%s: the first run took %s\n", c.name, brief(own.took))
			continue
		}
		if ours = append(ours, own); c.peer == nil {
			continue
		}
		peer, err := runPeer(ctx, filepath.Join(w.root, "raw"), c)
		if err != nil {
			return nil, nil, err
		}
		theirs = append(theirs, peer)
	}
	return ours, theirs, nil
}

func runPeer(ctx context.Context, dir string, c conversion) (sample, error) {
	if _, err := exec.LookPath(c.peer("")[0]); err != nil {
		return sample{}, err
	}
	var group errgroup.Group
	group.SetLimit(2)
	var failures atomic.Int64
	started := time.Now()
	for _, file := range c.files {
		group.Go(func() error {
			words := c.peer(path.Join(dir, file.name))
			if exec.CommandContext(ctx, words[0], words[1:]...).Run() != nil {
				failures.Add(1)
			}
			return ctx.Err()
		})
	}
	err := group.Wait()
	return sample{took: time.Since(started), account: fmt.Sprint("the peer failed on ", failures.Load())}, err
}
