package server

import (
	"bufio"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

func TestTheAppTakesTheDesignAsItIsNow(t *testing.T) {
	s, session := connect(t, Options{ReadOnly: true}, nil)
	if extensions := session.InitializeResult().Capabilities.Extensions; extensions["io.modelcontextprotocol/ui"] == nil {
		t.Errorf("the extensions are %v", extensions)
	}
	for _, primary := range []string{"#000080", "#800000"} {
		design := "---\nname: </style><script>alert(1)</script>\ncolors: {primary: '" + primary + "'}\n---\n"
		check(t, os.WriteFile(filepath.Join(s.wiki.Root(), "DESIGN.md"), []byte(design), 0o644))
		result, err := session.ReadResource(t.Context(), &mcp.ReadResourceParams{URI: appURI})
		check(t, err)
		page, accent := result.Contents[0], "--color-accent:light-dark("+primary
		if page.MIMEType != "text/html;profile=mcp-app" || page.Meta["ui"] == nil || !strings.Contains(page.Text, accent) || strings.Contains(page.Text, "alert(1)") {
			t.Errorf("the resource is %s with %v: %.300s", page.MIMEType, page.Meta, page.Text)
		}
		home, err := session.CallTool(t.Context(), &mcp.CallToolParams{Name: "browse_wiki", Arguments: map[string]any{"part": "home"}})
		check(t, err)
		if data, _ := json.Marshal(home.StructuredContent); !strings.Contains(string(data), accent) || !strings.Contains(string(data), `"read_only":true`) {
			t.Errorf("home is %s", data)
		}
	}
}

func get(t *testing.T, url string, header http.Header) *http.Response {
	t.Helper()
	request, err := http.NewRequestWithContext(t.Context(), http.MethodGet, url, nil)
	check(t, err)
	request.Header = header
	response, err := http.DefaultClient.Do(request)
	check(t, err)
	return response
}

func TestWebRoutes(t *testing.T) {
	s, _ := connect(t, Options{}, nil)
	web := httptest.NewServer(s.routes(newGate(s)))
	defer web.Close()
	for _, c := range []struct {
		path   string
		header http.Header
		status int
	}{
		{"/", nil, http.StatusOK},
		{"/node/ops/On%20Call", nil, http.StatusOK},
		{"/node/ops%2F%3Cscript%3E", nil, http.StatusOK},
		{"/DESIGN.md", nil, http.StatusNotFound},
		{"/events", http.Header{"Origin": {"https://example.org"}}, http.StatusForbidden},
		{"/events", http.Header{"Sec-Fetch-Site": {"cross-site"}}, http.StatusForbidden},
	} {
		response := get(t, web.URL+c.path, c.header)
		page, err := io.ReadAll(response.Body)
		check(t, errors.Join(err, response.Body.Close()))
		isHostPage := strings.Contains(response.Header.Get("Content-Security-Policy"), "frame-ancestors 'none'") && strings.Contains(string(page), "<html")
		if response.StatusCode != c.status || isHostPage != (c.status == http.StatusOK) {
			t.Errorf("%s gave %s with %v", c.path, response.Status, response.Header)
		}
	}
}

func TestAChangedFileSendsAnEvent(t *testing.T) {
	s, _ := connect(t, Options{}, map[string]string{"a.md": ""})
	web := httptest.NewServer(s.routes(newGate(s)))
	defer web.Close()
	response := get(t, web.URL+"/events", nil)
	defer response.Body.Close()
	check(t, os.WriteFile(filepath.Join(s.wiki.Root(), "a.md"), []byte("# A"), 0o644))
	for lines := bufio.NewScanner(response.Body); lines.Scan(); {
		if lines.Text() == "data: changed" {
			return
		}
	}
	t.Error("the stream ended with no event")
}
