package main

import (
	"github.com/okfwiki/okfwiki/pipeline/stage"
	"github.com/okfwiki/okfwiki/plugins/classify"
	"github.com/okfwiki/okfwiki/plugins/metrics"
	"github.com/okfwiki/okfwiki/plugins/preserve"
	"github.com/okfwiki/okfwiki/plugins/variables"
	"github.com/okfwiki/okfwiki/plugins/widget"
)

// pluginArgument is how the program runs itself again as a built-in plugin.
const pluginArgument = "__plugin"

type builtIn struct {
	name   string
	plugin stage.Plugin
}

func named[Options any](s stage.Stage[Options]) builtIn { return builtIn{s.Name, s} }

// builtInStages are in their default order.
func builtInStages() []builtIn {
	return []builtIn{named(classify.Stage()), named(variables.Stage()), named(metrics.Stage()), named(widget.Stage()), named(preserve.Stage())}
}

func stageNames() (names []string) {
	for _, s := range builtInStages() {
		names = append(names, s.name)
	}
	return names
}

// servePlugin serves the plugin that the arguments name, if they name one.
func servePlugin(arguments []string) bool {
	if len(arguments) != 2 || arguments[0] != pluginArgument {
		return false
	}
	for _, s := range builtInStages() {
		if s.name == arguments[1] {
			s.plugin.Serve()
			return true
		}
	}
	return false
}
