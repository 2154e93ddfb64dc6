package server

import (
	"context"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/okfwiki/okfwiki/app"
	"github.com/okfwiki/okfwiki/server/internal/design"
)

const (
	appURI  = "ui://okfwiki/app.html"
	appType = "text/html;profile=mcp-app"
)

func appExtension() map[string]any {
	return map[string]any{"io.modelcontextprotocol/ui": map[string]any{"mimeTypes": []string{appType}}}
}

// showsApp marks a tool whose calls open the app. Older hosts read the flat key.
func showsApp() mcp.Meta {
	return mcp.Meta{"ui": map[string]any{"resourceUri": appURI}, "ui/resourceUri": appURI}
}

// appOnly marks a tool that hosts keep from the model.
func appOnly() mcp.Meta { return mcp.Meta{"ui": map[string]any{"visibility": []string{"app"}}} }

func (s *Server) addAppResource() {
	// An empty policy asks for no site at all.
	meta := mcp.Meta{"ui": map[string]any{
		"csp": struct{}{}, "prefersBorder": true, "permissions": map[string]any{"clipboardWrite": struct{}{}},
		"availableDisplayModes": []string{"inline", "fullscreen"},
	}}
	s.mcp.AddResource(&mcp.Resource{
		URI: appURI, Name: "app", Title: "OKF Wiki", MIMEType: appType, Meta: meta,
		Description: "The wiki as an interactive app.",
	}, func(context.Context, *mcp.ReadResourceRequest) (*mcp.ReadResourceResult, error) {
		return &mcp.ReadResourceResult{Contents: []*mcp.ResourceContents{{URI: appURI, MIMEType: appType, Meta: meta, Text: themed(app.Page, s.wiki.Theme())}}}, nil
	})
}

func themed(page string, theme design.Theme) string {
	return strings.Replace(page, app.ThemeSlot, strings.Replace(app.ThemeSlot, "></", ">"+theme.CSS+"</", 1), 1)
}
