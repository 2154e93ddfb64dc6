package stage_test

import (
	"context"

	"github.com/okfwiki/okfwiki/pipeline/okf"
	"github.com/okfwiki/okfwiki/pipeline/stage"
)

// This is the main function of a stage that gives each document an owner.
func Example() {
	type options struct {
		Team string `json:"team"`
	}
	stage.Stage[options]{
		Name:  "owner",
		Needs: stage.Frontmatter,
		New: func(o options) (stage.Func, error) {
			return func(_ context.Context, doc *stage.Document) (stage.Patch, error) {
				if doc.Frontmatter.Has("owner") {
					return stage.Patch{}, nil
				}
				return stage.Patch{Set: okf.Fields{{Key: "owner", Value: okf.Text(o.Team)}}}, nil
			}, nil
		},
	}.Serve()
}
