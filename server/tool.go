package server

import (
	"context"
	"encoding/json"
	"fmt"
	"reflect"
	"strings"
	"time"

	"github.com/google/jsonschema-go/jsonschema"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/okfwiki/okfwiki/pipeline/okf"
	"github.com/okfwiki/okfwiki/server/wiki"
)

// An effect is the most that a tool does to the wiki.
type effect int

const (
	reads effect = iota
	adds
	replaces
)

// A tool is the declaration of one operation.
type tool struct {
	name, title, description string
	effect                   effect
	// reachesOut is set if it talks to another machine.
	reachesOut bool
	// appends is true if calling it again adds again.
	appends bool
	// choices has the allowed values of some arguments.
	choices map[string][]string
	meta    mcp.Meta
}

// add offers an operation as a tool. The request's type gives the input schema,
// and the result gives both the text and the structured content, because hosts
// differ in which of them the model gets.
func add[Request any, Result fmt.Stringer](s *Server, t tool, run func(context.Context, Request) (Result, error)) {
	if s.options.ReadOnly && t.effect != reads {
		return
	}
	declared := &mcp.Tool{
		Name: t.name, Title: t.title, Description: t.description, Meta: t.meta, InputSchema: inputSchema[Request](t.choices),
		Annotations: &mcp.ToolAnnotations{
			ReadOnlyHint: t.effect == reads, DestructiveHint: new(t.effect == replaces), IdempotentHint: !t.appends, OpenWorldHint: new(t.reachesOut),
		},
	}
	mcp.AddTool(s.mcp, declared, func(ctx context.Context, call *mcp.CallToolRequest, request Request) (*mcp.CallToolResult, any, error) {
		result, err := run(context.WithValue(ctx, callKey{}, call), request)
		if err != nil {
			return nil, nil, err
		}
		structured, err := json.Marshal(result)
		fallible, canFail := any(result).(interface{ Failed() bool })
		return &mcp.CallToolResult{
			Content:           []mcp.Content{&mcp.TextContent{Text: result.String()}},
			StructuredContent: json.RawMessage(structured),
			IsError:           canFail && fallible.Failed(),
		}, nil, err
	})
}

func inputSchema[Request any](choices map[string][]string) *jsonschema.Schema {
	outcome := &jsonschema.Schema{Type: "object", Required: []string{"value", "status"}, Properties: map[string]*jsonschema.Schema{
		"value": {Type: "string"}, "status": {Type: "string", Description: "One of " + strings.Join(okf.Statuses(), ", ") + "."},
	}}
	schema, err := jsonschema.For[Request](&jsonschema.ForOptions{TypeSchemas: map[reflect.Type]*jsonschema.Schema{
		reflect.TypeFor[okf.Outcome](): outcome, reflect.TypeFor[wiki.Spec](): wiki.SpecSchema(),
	}})
	if err != nil {
		panic(err) // a mistake in a request's type, which any test meets
	}
	for _, argument := range schema.Properties {
		// An optional pointer comes as "null or T", which not every host takes.
		if len(argument.Types) == 2 {
			argument.Type, argument.Types = argument.Types[1], nil
		}
	}
	for argument, values := range choices {
		schema.Properties[argument].Enum = enum(values)
	}
	return schema
}

func enum(values []string) []any {
	anys := make([]any, len(values))
	for i, value := range values {
		anys[i] = value
	}
	return anys
}

type callKey struct{}

// progressOf returns the way to tell the caller of progress, or nil if it did
// not ask.
func progressOf(ctx context.Context) wiki.Progress {
	call, _ := ctx.Value(callKey{}).(*mcp.CallToolRequest)
	token := call.Params.GetProgressToken()
	if token == nil {
		return nil
	}
	var last time.Time
	return func(done, total int) {
		if done == total || time.Since(last) > 100*time.Millisecond {
			last = time.Now()
			// A caller that has gone shows as the end of ctx.
			_ = call.Session.NotifyProgress(ctx, &mcp.ProgressNotificationParams{
				ProgressToken: token, Progress: float64(done), Total: float64(total), Message: fmt.Sprintf("%d of %d sources", done, total),
			})
		}
	}
}
