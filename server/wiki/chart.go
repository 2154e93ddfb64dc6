package wiki

import (
	"context"
	"errors"
	"os"
	"strings"
	"time"
	_ "time/tzdata" // Windows and small containers have none

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/okfwiki/okfwiki/pipeline/okf"
	"github.com/okfwiki/okfwiki/server/internal/catalog"
	"github.com/okfwiki/okfwiki/server/internal/ingest"
	"github.com/okfwiki/okfwiki/server/internal/store"
	"github.com/okfwiki/okfwiki/server/internal/views"
	"github.com/okfwiki/okfwiki/server/internal/views/data"
	"github.com/okfwiki/okfwiki/server/internal/views/schema"
)

// A Spec is a question about the data, in the names of its tables and fields.
type Spec = schema.Spec

// SpecSchema describes a [Spec] to a model.
func SpecSchema() *jsonschema.Schema { return schema.JSONSchema() }

// A ChartQuery asks about the data, in words or with a spec.
type ChartQuery struct {
	Instruction string `json:"instruction,omitempty" jsonschema:"One sentence, such as: mean price by region last month."`
	Spec        *Spec  `json:"spec,omitempty"`
	TimeZone    string `json:"time_zone,omitempty" jsonschema:"The user's, such as Europe/Paris, if not the server's."`
}

// ChartRequest asks for a view, and may keep it.
type ChartRequest struct {
	ChartQuery
	PinTo string `json:"pin_to,omitempty" jsonschema:"The id of a node on which to keep the view, always with fresh numbers."`
}

// ShownChartRequest asks for a view, or for one that is pinned.
type ShownChartRequest struct {
	ChartQuery
	ID   string `json:"id,omitempty" jsonschema:"A node's id."`
	Name string `json:"name,omitempty" jsonschema:"The name of one of its pinned views."`
}

// A Chart is a view of the data, or the question that must be settled first.
type Chart struct {
	*views.View
	Pinned *PinReceipt `json:"pinned,omitempty"`
}

func (c *Chart) String() string {
	if c.Pinned == nil {
		return c.View.String()
	}
	return c.View.String() + "\n" + c.Pinned.Message + "\n"
}

// IsQuestion reports whether the instruction needs clarification.
func (c *Chart) IsQuestion() bool { return c.Status == views.NeedsClarification }

// BuildChart answers an instruction or a spec. Only an answer is pinned.
func (w *Wiki) BuildChart(ctx context.Context, request ChartRequest) (chart *Chart, err error) {
	instruction := strings.TrimSpace(request.Instruction)
	if instruction == "" && request.Spec == nil {
		return nil, refuse("instruction", "it is empty; say what to show, or give a spec")
	}
	if err := checkLine("instruction", okf.OneLine(instruction), maxLineBytes); err != nil {
		return nil, err
	}
	builder, err := w.viewBuilder(ctx, request.TimeZone)
	if err != nil {
		return nil, err
	}
	// An assistant that answers a question may repeat the instruction beside its spec.
	if chart = new(Chart); request.Spec != nil {
		chart.View, err = builder.Build(ctx, *request.Spec)
	} else {
		chart.View, err = builder.Ask(ctx, instruction)
	}
	if problem, ok := errors.AsType[*views.SpecError](err); ok {
		return nil, refuse("spec."+problem.Key, "%s", problem.Problem)
	}
	if err == nil && request.PinTo != "" && !chart.IsQuestion() {
		chart.Pinned, err = w.pin(ctx, request.PinTo, chart.Widget)
	}
	return chart, err
}

func (w *Wiki) viewBuilder(ctx context.Context, zoneName string) (builder views.Builder, err error) {
	zone := time.Local
	if zoneName != "" {
		if zone, err = time.LoadLocation(zoneName); err != nil {
			return builder, refuse("time_zone", "%.100q is not a time zone; give one such as Europe/Paris or UTC", zoneName)
		}
	}
	w.catalog.Refresh()
	builder = views.Builder{Querier: w.data, Now: time.Now().In(zone), Model: views.ModelFromEnvironment()}
	builder.Schema, err = w.data.Schema(ctx)
	return builder, err
}

func (w *Wiki) newData() *data.Sources {
	return data.New(data.Options{
		Store: w.store, Catalog: w.catalog, CacheDir: w.cache.Folder("data"), Encoding: w.config.Encoding, Database: os.Getenv("SQLITE_PATH"),
		// A chart of a sheet would show what a stage has redacted, or may yet.
		Withheld: func(context.Context) (func(string) bool, error) {
			withheld, err := ingest.ReadWithheld(w.store)
			isUnvetted := w.unvettedSources()
			return func(source string) bool { return withheld.Has(source) || isUnvetted(source) }, err
		},
	})
}

// checkData leaves out the sheets in raw/, which are documents first.
func (w *Wiki) checkData(ctx context.Context) (found []okf.Diagnostic) {
	discovered, err := w.data.Schema(ctx)
	if err != nil {
		return []okf.Diagnostic{catalog.Explain(store.DataDir, err)}
	}
	for _, problem := range discovered.Problems {
		if !strings.HasPrefix(problem.Path, store.RawDir+"/") {
			found = append(found, problem)
		}
	}
	return found
}
