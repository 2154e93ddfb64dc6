package e2e

import (
	"archive/zip"
	"fmt"
	"maps"
	"strings"
	"testing"
)

func zipOf(t *testing.T, content files) string {
	t.Helper()
	var archive strings.Builder
	writer := zip.NewWriter(&archive)
	for name, text := range content {
		entry, err := writer.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Store})
		must(t, err)
		fmt.Fprint(entry, text)
	}
	must(t, writer.Close())
	return archive.String()
}

func savedPage(dir string) files {
	return files{
		dir + "On Call.html":                        `<h1>On call</h1><p>The rota.</p><img src="./On Call_files/rota.png" alt="rota">`,
		dir + "On Call_files/rota.png":              "a picture",
		dir + "On Call_files/logo.png":              "one that the page does not show",
		dir + "On Call_files/app.js.download":       "run()",
		dir + "On Call_files/frame.html":            "<p>An advertisement</p>",
		dir + "On Call_files/frame_files/style.css": "p {}",
	}
}

func TestSavedPageOwnsItsFolder(t *testing.T) {
	t.Parallel()
	sources := savedPage("raw/")
	maps.Copy(sources, files{
		"raw/export.zip":                 zipOf(t, savedPage("")),
		"raw/On Call_files/notes.md":     "# Notes\n",
		"raw/project_files/summary.html": "<h1>No page owns this</h1>",
	})
	w := newWiki(t, sources)
	equal(t, "the first run", w.ingest(0).tally(), counts{"created": 4, "skipped": 2})
	again, _ := w.run(0, "ingest")
	contains(t, again, "saved page (2)", "raw/On Call_files: ", "raw/export.zip/On Call_files: ", "4 unchanged, 2 skipped")
	contains(t, w.read("wiki/export/On Call.md"), "](../assets/")
	contains(t, w.read("wiki/On Call.md"), "On%20Call_files/rota.png")
	equal(t, "a frame that is named", w.ingest(0, w.path("raw/On Call_files/frame.html")).tally(), counts{"created": 1})
}

func TestSavedPageIsCopiedWithItsFolder(t *testing.T) {
	t.Parallel()
	w, outside := newWiki(t, nil), newWiki(t, savedPage(""))
	for _, flags := range [][]string{{"--dry-run"}, nil} {
		equal(t, "the run", w.ingest(0, append(flags, outside.path("On Call.html"))...).tally(), counts{"created": 1, "skipped": 1})
	}
	equal(t, "the copies", len(w.texts("raw")), len(savedPage("")))
	namesake := newWiki(t, savedPage(""))
	equal(t, "a page whose name is taken", w.ingest(0, namesake.path("On Call.html")).tally(), counts{"created": 1})
}

func TestSavedPageInAnotherLanguage(t *testing.T) {
	t.Parallel()
	for _, suffix := range []string{"-Dateien", "_fichiers", "_archivos", ".files"} {
		page := files{}
		for name, text := range savedPage("") {
			page[strings.ReplaceAll(name, "_files", suffix)] = strings.ReplaceAll(text, "_files", suffix)
		}
		w, outside := newWiki(t, files{"raw/export.zip": zipOf(t, page)}), newWiki(t, page)
		report, _ := w.run(0, "ingest", w.path("raw"), outside.path("On Call.html"))
		contains(t, report, "saved page (2)", `the saved page "On Call"`, "2 created, 2 skipped")
		equal(t, "the image was copied", w.exists("raw/On Call"+suffix+"/rota.png"), true)
	}
}

func TestNodeInASavedPagesFolderFollowsItsSource(t *testing.T) {
	t.Parallel()
	const notes = "Plan_fichiers/notes.txt"
	w := ingested(t, files{"raw/" + notes: "Old.", "raw/export.zip": zipOf(t, files{notes: "Old."})})
	later := files{notes: "New.", "Plan.html": "<h1>Plan</h1>"}
	for name, text := range later {
		w.write("raw/"+name, text)
	}
	w.write("raw/export.zip", zipOf(t, later))
	equal(t, "the run", w.ingest(0, "--prune").tally(), counts{"created": 2, "updated": 2})
}
