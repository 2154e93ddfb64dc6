package model

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"sync"
	"testing"

	"github.com/okfwiki/okfwiki/pipeline/modelapi"
	"github.com/okfwiki/okfwiki/pipeline/stagetest"
)

const (
	testKey   = "sk-test-secret"
	testTypes = "types: {runbook: {description: Steps to follow, subtypes: [routine, incident]}, policy: {subtypes: [legal]}, note: }\n"
)

// An api is a local server that follows the Messages API's documented replies.
type api struct {
	url, cacheDir string

	mu     sync.Mutex
	bodies []string
}

// newAPI points the environment at a server, which gives the replies in turn and
// then repeats the last.
func newAPI(t *testing.T, replies ...http.HandlerFunc) *api {
	t.Helper()
	a := &api{cacheDir: t.TempDir()}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		got := fmt.Sprint(r.Method, r.URL, r.Header["X-Api-Key"], r.Header["Anthropic-Version"], r.Header["Authorization"])
		if want := "POST/v1/messages [" + testKey + "] [2023-06-01] []"; got != want {
			t.Errorf("got the request %s, want %s", got, want)
		}
		body, _ := io.ReadAll(r.Body)
		a.mu.Lock()
		reply := replies[min(len(a.bodies), len(replies)-1)]
		a.bodies = append(a.bodies, string(body))
		a.mu.Unlock()
		w.Header().Set("Content-Type", "application/json")
		reply(w, r)
	}))
	t.Cleanup(server.Close)
	a.url = server.URL
	t.Setenv(modelapi.EndpointVariable, a.url)
	t.Setenv(modelapi.KeyVariable, testKey)
	t.Setenv(modelapi.ModelVariable, "test-model")
	t.Setenv(cacheVariable, a.cacheDir)
	return a
}

func (a *api) wantRequests(t *testing.T, want int) {
	t.Helper()
	a.mu.Lock()
	defer a.mu.Unlock()
	if len(a.bodies) != want {
		t.Fatalf("the API got %d requests, want %d", len(a.bodies), want)
	}
}

func start(t *testing.T, options string) *stagetest.Stage {
	t.Helper()
	return stagetest.Start(t, Stage(), testTypes+options)
}

func message(stopReason, text string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		quoted, _ := json.Marshal(text)
		fmt.Fprintf(w, `{"id":"msg_1","type":"message","role":"assistant","model":"test-model","stop_reason":%q,"stop_sequence":null,
			"content":[{"type":"thinking","thinking":"","signature":"x"},{"type":"text","text":%s}],
			"usage":{"input_tokens":300,"output_tokens":40}}`, stopReason, quoted)
	}
}

func answer(typeName, subtype string, confidence float64) http.HandlerFunc {
	return message("end_turn", fmt.Sprintf(`{"type":%q,"subtype":%q,"reason":"It lists steps.","confidence":%v}`, typeName, subtype, confidence))
}

func apiError(status int, errorType, text string) http.HandlerFunc {
	return raw(status, fmt.Sprintf(`{"type":"error","error":{"type":%q,"message":%q},"request_id":"req_1"}`, errorType, text))
}

func raw(status int, body string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Retry-After", "0")
		w.WriteHeader(status)
		fmt.Fprint(w, body)
	}
}
