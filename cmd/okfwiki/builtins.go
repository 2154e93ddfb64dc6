package main

import (
	"cmp"
	"time"

	"github.com/okfwiki/okfwiki/pipeline/okf"
	"github.com/okfwiki/okfwiki/pipeline/stage"
	"github.com/okfwiki/okfwiki/plugins/classify"
	"github.com/okfwiki/okfwiki/plugins/importers/archive"
	"github.com/okfwiki/okfwiki/plugins/importers/csv"
	"github.com/okfwiki/okfwiki/plugins/importers/docx"
	"github.com/okfwiki/okfwiki/plugins/importers/html"
	"github.com/okfwiki/okfwiki/plugins/importers/pdf"
	"github.com/okfwiki/okfwiki/plugins/importers/pptx"
	"github.com/okfwiki/okfwiki/plugins/importers/program"
	"github.com/okfwiki/okfwiki/plugins/importers/text"
	"github.com/okfwiki/okfwiki/plugins/importers/xlsx"
	"github.com/okfwiki/okfwiki/plugins/metrics"
	"github.com/okfwiki/okfwiki/plugins/model"
	"github.com/okfwiki/okfwiki/plugins/preserve"
	"github.com/okfwiki/okfwiki/plugins/variables"
	"github.com/okfwiki/okfwiki/plugins/widget"
	"github.com/okfwiki/okfwiki/server/wiki"
)

// pluginArgument is how the program runs itself again as a built-in plugin.
const pluginArgument = "__plugin"

// A default stage needs under a second for the largest document. A hang costs
// two timeouts, which must fit in one call of ingest_folder.
const builtInTimeout = 15 * time.Second

type builtIn struct {
	wiki.BuiltIn
	plugin stage.Plugin
}

func builtInStage(s stage.Plugin, entry wiki.BuiltIn) builtIn {
	entry.Name, entry.Role, entry.Timeout = s.PluginName(), wiki.Stage, cmp.Or(entry.Timeout, builtInTimeout)
	return builtIn{entry, s}
}

// importerTimeout is for one file, which may be a book.
const importerTimeout = 2 * time.Minute

func builtInImporter[Options any](i stage.Importer[Options], entry wiki.BuiltIn) builtIn {
	entry.Name, entry.Role, entry.Timeout, entry.Extensions = i.Name, wiki.Importer, importerTimeout, i.Extensions
	return builtIn{entry, i}
}

// builtIns are in their default order.
func builtIns() []builtIn {
	return []builtIn{
		builtInStage(classify.Stage(), wiki.BuiltIn{Shared: []string{"types"}, Files: okf.Fields{{Key: "model", Value: okf.Text(wiki.ClassifierFile)}}}),
		builtInStage(model.Stage(), wiki.BuiltIn{Optional: true, NeedsTrust: true, Timeout: model.Timeout, Env: model.Variables(), Shared: []string{"types"}}),
		builtInStage(variables.Stage(), wiki.BuiltIn{}),
		builtInStage(metrics.Stage(), wiki.BuiltIn{}),
		builtInStage(widget.Stage(), wiki.BuiltIn{}),
		builtInStage(preserve.Stage(), wiki.BuiltIn{}),

		builtInImporter(docx.Importer(), wiki.BuiltIn{}),
		builtInImporter(pdf.Importer(), wiki.BuiltIn{}),
		builtInImporter(pptx.Importer(), wiki.BuiltIn{}),
		builtInImporter(xlsx.Importer(), wiki.BuiltIn{}),
		builtInImporter(csv.Importer(), wiki.BuiltIn{Shared: []string{"encoding"}}),
		builtInImporter(html.Importer(), wiki.BuiltIn{Shared: []string{"encoding"}}),
		builtInImporter(text.Importer(), wiki.BuiltIn{Shared: []string{"encoding"}}),
		builtInImporter(archive.Importer(), wiki.BuiltIn{Shared: []string{"encoding"}}),
		builtInImporter(program.Importer(), wiki.BuiltIn{Optional: true, NeedsTrust: true, Runs: "command"}),
	}
}

// builtInEntries tells the wiki how to run each built-in plugin.
func builtInEntries(executable string) (entries []wiki.BuiltIn) {
	for _, b := range builtIns() {
		b.Command = []string{executable, pluginArgument, b.Name}
		entries = append(entries, b.BuiltIn)
	}
	return entries
}

// servePlugin serves the plugin that the arguments name, if they name one.
func servePlugin(arguments []string) bool {
	if len(arguments) != 2 || arguments[0] != pluginArgument {
		return false
	}
	for _, b := range builtIns() {
		if b.Name == arguments[1] {
			b.plugin.Serve()
			return true
		}
	}
	return false
}
