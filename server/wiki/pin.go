package wiki

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/okfwiki/okfwiki/pipeline/okf"
	"github.com/okfwiki/okfwiki/server/internal/catalog"
	"github.com/okfwiki/okfwiki/server/internal/views"
)

const (
	maxPins = 20
	// pinPatience is how long all of a node's views may hold up a reading of it.
	pinPatience = 15 * time.Second
)

// A PinReceipt acknowledges a pinned view.
type PinReceipt struct {
	Name string `json:"name"`
	*Receipt
}

// A PinnedView is one of a node's views with its numbers as they are now, or why it has none.
type PinnedView struct {
	Name string `json:"name"`
	*views.Widget
	Problem string `json:"problem,omitempty"`
}

func (v PinnedView) describe() string {
	if v.Widget == nil {
		return fmt.Sprintf("%q cannot be shown: %s", v.Name, v.Problem)
	}
	return fmt.Sprintf("%q: %s", v.Name, strings.TrimSpace(v.String()))
}

func (w *Wiki) pin(ctx context.Context, id string, widget *views.Widget) (*PinReceipt, error) {
	spec, err := specValue(widget.Spec)
	if err != nil {
		return nil, err
	}
	var name string
	receipt, err := w.rewrite(ctx, "pin_to", id, actionPin, func(d *draft) error {
		pins := d.fields.Pins()
		if at := slices.IndexFunc(pins, func(pin okf.Pin) bool { return pin.Spec.Equal(spec) }); at >= 0 {
			name = pins[at].Name
		} else if len(pins) >= maxPins {
			return refuse("pin_to", "the node has %d views, which is the limit; retract one, or pin this to another node", len(pins))
		} else {
			name = widget.Title
			for n := 2; slices.Contains(pinNames(d.fields), name); n++ {
				name = fmt.Sprintf("%s (%d)", widget.Title, n)
			}
		}
		d.add(okf.KeyPins, okf.Pin{Name: name, Spec: spec}.Value(), func(entry okf.Value) bool { return okf.PinOf(entry).Spec.Equal(spec) })
		return nil
	})
	return &PinReceipt{name, receipt.says(fmt.Sprintf("Pinned to %s as %q.", receipt.ID, name), fmt.Sprintf("%s has this view already, as %q.", receipt.ID, name))}, err
}

func pinNames(fields okf.Fields) (names []string) {
	for _, pin := range fields.Pins() {
		names = append(names, pin.Name)
	}
	return names
}

// checkPinned accepts "" too.
func checkPinned(fields okf.Fields, name string) error {
	if names := pinNames(fields); name != "" && !slices.Contains(names, name) {
		return refuse("view", "the node has no view called %.200q; it has %.200q", name, names[:min(len(names), maxPins)])
	}
	return nil
}

// PinnedChart returns one of a node's views.
func (w *Wiki) PinnedChart(ctx context.Context, id, name, timeZone string) (*Chart, error) {
	w.catalog.Refresh()
	_, node, err := w.load("id", id)
	if err != nil {
		return nil, err
	}
	at := slices.Index(pinNames(node.Frontmatter), name)
	if at < 0 {
		return nil, refuse("name", "the node has no view called %.200q", name)
	}
	return w.drawPin(ctx, node.Frontmatter.Pins()[at], timeZone)
}

func (w *Wiki) drawPin(ctx context.Context, pin okf.Pin, timeZone string) (*Chart, error) {
	spec, err := specOf(pin)
	if err != nil {
		return nil, err
	}
	return w.BuildChart(ctx, ChartRequest{ChartQuery: ChartQuery{Spec: &spec, TimeZone: timeZone}})
}

// drawPins never fails: a view whose data has gone must not hide its node.
func (w *Wiki) drawPins(ctx context.Context, fields okf.Fields) (drawn []PinnedView) {
	pins := fields.Pins()
	if len(pins) == 0 {
		return nil
	}
	ctx, cancel := context.WithTimeout(ctx, pinPatience)
	defer cancel()
	for i, pin := range pins {
		view := PinnedView{Name: okf.Truncate(pin.Name, maxLineBytes)}
		if i >= maxPins {
			view.Problem = fmt.Sprintf("a node shows at most %d views", maxPins)
		} else if chart, err := w.drawPin(ctx, pin, ""); err != nil {
			view.Problem = err.Error()
		} else if view.Widget = chart.Widget; chart.IsQuestion() {
			view.Problem = chart.Question
		}
		drawn = append(drawn, view)
	}
	return drawn
}

func (w *Wiki) checkPins(ctx context.Context, node *catalog.Node) (found []okf.Diagnostic) {
	for i, view := range w.drawPins(ctx, node.Frontmatter) {
		if view.Problem != "" {
			found = append(found, okf.Diagnostic{
				Severity: okf.SeverityWarning, Code: "broken-view", Line: node.Line(okf.KeyPins, i), Message: "the view " + view.describe(),
			})
		}
	}
	return found
}
