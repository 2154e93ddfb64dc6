package server

import (
	"context"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

func (s *Server) addPrompts() {
	if s.options.ReadOnly {
		return // both ask for writes
	}
	s.addPrompt(&mcp.Prompt{
		Name: "distill_findings", Title: "Distill findings into rules",
		Description: "Turn a node's findings into rules, so that its sliders teach them.",
		Arguments:   []*mcp.PromptArgument{{Name: "id", Description: "The node's id.", Required: true}},
	}, func(ctx context.Context, arguments map[string]string) (string, error) {
		return s.wiki.DistillPrompt(ctx, arguments["id"])
	})
	s.addPrompt(&mcp.Prompt{
		Name: "close_gap", Title: "Close a gap",
		Description: "Work on one of the wiki's gaps: the most pressing, or the one you name.",
		Arguments: []*mcp.PromptArgument{
			{Name: "id", Description: "The id of the gap's node or missing page."},
			{Name: "kind", Description: "The kind of gap, as open_wiki gives it."},
		},
	}, func(ctx context.Context, arguments map[string]string) (string, error) {
		return s.wiki.GapPrompt(ctx, arguments["id"], arguments["kind"])
	})
}

func (s *Server) addPrompt(prompt *mcp.Prompt, write func(context.Context, map[string]string) (string, error)) {
	s.mcp.AddPrompt(prompt, func(ctx context.Context, request *mcp.GetPromptRequest) (*mcp.GetPromptResult, error) {
		text, err := write(ctx, request.Params.Arguments)
		if err != nil {
			return nil, asProtocolError(err)
		}
		return &mcp.GetPromptResult{Messages: []*mcp.PromptMessage{{Role: "user", Content: &mcp.TextContent{Text: text}}}}, nil
	})
}
