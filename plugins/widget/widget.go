// Package widget is the stage that proposes a fenced html block as the node's
// widget. Most such blocks are code samples, so it takes one only on evidence.
package widget

import (
	"context"
	"strings"

	"github.com/okfwiki/okfwiki/pipeline/okf"
	"github.com/okfwiki/okfwiki/pipeline/stage"
)

// Stage returns the widget stage.
func Stage() stage.Stage[stage.NoOptions] {
	return stage.Stage[stage.NoOptions]{
		Name:  "widget",
		Needs: stage.Fences | stage.Previous,
		New:   func(stage.NoOptions) (stage.Func, error) { return propose, nil },
	}
}

func propose(_ context.Context, doc *stage.Document) (stage.Patch, error) {
	var patch stage.Patch
	found := sortFences(doc.Outline.Fences)
	if fence, content, ok := found.choose(doc.Direct || doc.Previous != nil && doc.Previous.HasWidget); ok {
		if content.outside != "" {
			patch.Diagnostics = note(fence, "widget-not-self-contained",
				"the html block is not installed as a widget, because it loads from outside: "+content.outside,
				"put its scripts, styles and data inline, and its images in data: URLs")
			return patch, nil
		}
		patch.Widget = fence.Code
	}
	switch {
	case len(found.marked) > 1:
		patch.Diagnostics = note(found.marked[1], "widget-extra",
			"this `html widget` block is skipped, because a node has one widget",
			"merge it into the first, or move it to a document of its own")
	case len(found.jsx) > 0:
		patch.Diagnostics = note(found.jsx[0], "widget-jsx",
			"the jsx block is not installed as a widget, because widgets are not compiled",
			"if it is meant as one, rewrite it as a self-contained `html widget` block")
	}
	return patch, nil
}

// fences are a document's blocks of interest. The marked ones are in html too.
type fences struct{ html, marked, jsx []okf.Fence }

func sortFences(all []okf.Fence) fences {
	var f fences
	for _, fence := range all {
		info := strings.Fields(fence.Info)
		switch {
		case len(info) == 0 || strings.TrimSpace(fence.Code) == "":
		case strings.EqualFold(info[0], "jsx"):
			f.jsx = append(f.jsx, fence)
		case strings.EqualFold(info[0], "html"):
			f.html = append(f.html, fence)
			if len(info) > 1 && strings.EqualFold(info[1], "widget") {
				f.marked = append(f.marked, fence)
			}
		}
	}
	return f
}

// choose returns the block that is meant as the widget, if any is. Expected says
// that the document is known to be one that may have a widget.
func (f fences) choose(expected bool) (okf.Fence, content, bool) {
	switch {
	case len(f.marked) > 0:
		return f.marked[0], inspect(f.marked[0].Code), true
	case len(f.html) == 1, len(f.html) > 1 && expected:
		c := inspect(f.html[0].Code)
		return f.html[0], c, expected || c.markup && c.script
	}
	return okf.Fence{}, content{}, false
}

func note(fence okf.Fence, code, message, remedy string) []okf.Diagnostic {
	return []okf.Diagnostic{{Severity: okf.SeverityNote, Code: code, Message: message, Remedy: remedy, Line: fence.Line}}
}
