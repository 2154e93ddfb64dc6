package model

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/okfwiki/okfwiki/pipeline/stagetest"
)

func TestFailures(t *testing.T) {
	const tried = failuresInARow * (1 + retries)
	for name, c := range map[string]struct {
		reply    http.HandlerFunc
		requests int // for many documents
		want     string
	}{
		"bad key":       {apiError(401, "authentication_error", "invalid x-api-key "+testKey), 1, "invalid x-api-key [key]) Check ANTHROPIC_API_KEY"},
		"billing":       {apiError(402, "billing_error", "no credit"), 1, "billing"},
		"no permission": {apiError(403, "permission_error", "not allowed"), 1, "may use the model"},
		"unknown model": {apiError(404, "not_found_error", "model: test-model"), 1, "Check OKFWIKI_MODEL"},
		"bad request":   {apiError(400, "invalid_request_error", "no such format"), failuresInARow, "structured outputs"},
		"rate limit":    {apiError(429, "rate_limit_error", "slow down"), tried, "status 429 (rate_limit_error: slow down) Ingest again later"},
		"overload":      {apiError(529, "overloaded_error", "Overloaded"), tried, "status 529"},
		"timeout":       {apiError(504, "timeout_error", "timed out"), tried, "status 504"},
		"a gateway":     {raw(502, "<html>Bad gateway</html>"), tried, "status 502"},
		"a web page":    {raw(200, "<html>Sign in</html>"), failuresInARow, "no message"},
		"null":          {raw(200, "null"), failuresInARow, "no message"},
		"a redirect":    {http.RedirectHandler("/elsewhere", http.StatusTemporaryRedirect).ServeHTTP, failuresInARow, "redirect is not followed"},
		"cut off":       {message("max_tokens", `{"type":"note","confidence":1}`), failuresInARow, "max_tokens"},
		"prose":         {message("end_turn", "A note, I think."), failuresInARow, "not the JSON"},
		"foreign type":  {answer(testKey, "", 0.9), failuresInARow, "not one of runbook, policy, note"},
		"a percentage":  {answer("note", "", 90), failuresInARow, "no confidence"},
	} {
		t.Run(name, func(t *testing.T) {
			a := newAPI(t, c.reply)
			s := start(t, "")
			for i := range 20 {
				got := s.Try(stagetest.Document(fmt.Sprint("# Note ", i)))
				if !got.Failed() {
					t.Fatalf("got %+v, want a failure", got)
				}
				if text := got.Diagnostics[0].Message + " " + got.Diagnostics[0].Remedy; !strings.Contains(text, c.want) || strings.Contains(text, testKey) {
					t.Fatalf("got %q, want %q in it", text, c.want)
				}
			}
			a.wantRequests(t, c.requests)
			if entries, _ := os.ReadDir(a.cacheDir); len(entries) > 0 {
				t.Errorf("a failure was cached: %v", entries)
			}
		})
	}
}

func TestPassingTroubleIsRetried(t *testing.T) {
	hangUp := func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }
	a := newAPI(t, hangUp, apiError(429, "rate_limit_error", ""), apiError(529, "overloaded_error", ""), answer("note", "", 0.7))
	if got := start(t, "").Run(t, "# A\n").Frontmatter.Text("type"); got != "note" {
		t.Errorf("got the type %q", got)
	}
	a.wantRequests(t, 4)
}

func TestADeclinedDocumentKeepsItsGuess(t *testing.T) {
	newAPI(t, message("refusal", ""))
	doc := stagetest.Document("---\ntype: note\n---\n# A\n")
	doc.Confidence = 0.3
	got := start(t, "").Try(doc)
	if got.Frontmatter.Text("type") != "note" || !cmp.Equal(got.Reported(), []string{"warning model-declined:0"}) {
		t.Errorf("got %+v", got)
	}
}

func newTestClassifier(t *testing.T) *classifier {
	t.Helper()
	c, err := newClassifier(Options{})
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func TestAskingResumesAfterThePause(t *testing.T) {
	a := newAPI(t, answer("concept", "", 0.7), apiError(402, "billing_error", ""), answer("concept", "", 0.7))
	c := newTestClassifier(t)
	ask := func(text string, wantFailure bool) {
		t.Helper()
		if _, err := c.cache.verdict(t.Context(), text); (err != nil) != wantFailure {
			t.Fatalf("%s: got %v", text, err)
		}
	}
	ask("cached", false)
	ask("new", true)
	ask("new", true)
	ask("cached", false)
	a.wantRequests(t, 2)
	c.cache.service.breaker.until = c.cache.service.breaker.until.Add(-pause)
	ask("new", false)
}

func TestASilentServiceIsGivenUpOn(t *testing.T) {
	newAPI(t, func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() })
	ctx, cancel := context.WithTimeout(t.Context(), 200*time.Millisecond)
	defer cancel()
	c := newTestClassifier(t)
	if _, err := c.classify(ctx, new(stagetest.Document("# A\n"))); !strings.Contains(fmt.Sprint(err), "deadline exceeded") {
		t.Errorf("got %v", err)
	}
}

func TestOneCallersCancellationSparesAnother(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	arrived := make(chan struct{})
	newAPI(t, func(_ http.ResponseWriter, r *http.Request) { close(arrived); <-r.Context().Done() }, answer("concept", "", 0.7))
	c := newTestClassifier(t)
	first := make(chan error)
	go func() {
		_, err := c.cache.verdict(ctx, "same")
		first <- err
	}()
	<-arrived
	time.AfterFunc(20*time.Millisecond, cancel)
	if v, err := c.cache.verdict(t.Context(), "same"); err != nil || v.Type != "concept" {
		t.Errorf("got %v, %v", v, err)
	}
	if err := <-first; !errors.Is(err, context.Canceled) {
		t.Errorf("the first caller got %v", err)
	}
}
