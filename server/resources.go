package server

import (
	"context"
	"errors"
	"net/url"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/okfwiki/okfwiki/server/wiki"
)

const (
	nodeURIPrefix = "wiki://node/"
	markdownType  = "text/markdown"
)

func (s *Server) addNodeResources() {
	s.mcp.AddResourceTemplate(&mcp.ResourceTemplate{
		Name: "node", Title: "Wiki node", URITemplate: nodeURIPrefix + "{+id}", MIMEType: markdownType,
		Description: "A node's markdown file, with its frontmatter.",
	}, s.readNodeResource)

	// The SDK lists only resources that were registered, and nodes come and go.
	s.mcp.AddReceivingMiddleware(func(next mcp.MethodHandler) mcp.MethodHandler {
		return func(ctx context.Context, method string, request mcp.Request) (mcp.Result, error) {
			list, isList := request.(*mcp.ListResourcesRequest)
			if !isList {
				return next(ctx, method, request)
			}
			cursor := ""
			if list.Params != nil {
				cursor, list.Params.Cursor = list.Params.Cursor, ""
			}
			result, err := next(ctx, method, request)
			if registered, ok := result.(*mcp.ListResourcesResult); ok && err == nil {
				err = s.listNodes(ctx, cursor, registered)
			}
			return result, err
		}
	})
}

func (s *Server) listNodes(ctx context.Context, cursor string, result *mcp.ListResourcesResult) error {
	nodes, next, err := s.wiki.List(ctx, cursor)
	if result.NextCursor = next; cursor != "" {
		result.Resources = result.Resources[:0]
	}
	for _, node := range nodes {
		uri := nodeURIPrefix + (&url.URL{Path: node.ID}).EscapedPath()
		result.Resources = append(result.Resources, &mcp.Resource{URI: uri, Name: node.ID, Title: node.Title, MIMEType: markdownType})
	}
	return asProtocolError(err)
}

func (s *Server) readNodeResource(ctx context.Context, request *mcp.ReadResourceRequest) (*mcp.ReadResourceResult, error) {
	uri := request.Params.URI
	id, err := url.PathUnescape(strings.TrimPrefix(uri, nodeURIPrefix))
	if err != nil {
		return nil, mcp.ResourceNotFoundError(uri)
	}
	text, err := s.wiki.Markdown(ctx, id)
	if _, unknown := errors.AsType[*wiki.RequestError](err); unknown {
		return nil, mcp.ResourceNotFoundError(uri)
	} else if err != nil {
		return nil, err
	}
	return &mcp.ReadResourceResult{Contents: []*mcp.ResourceContents{{URI: uri, MIMEType: markdownType, Text: text}}}, nil
}

// asProtocolError gives a refusal its code, outside tools, where no result can
// carry it.
func asProtocolError(err error) error {
	if refusal, ok := errors.AsType[*wiki.RequestError](err); ok {
		return &jsonrpc.Error{Code: jsonrpc.CodeInvalidParams, Message: refusal.Error()}
	}
	return err
}
