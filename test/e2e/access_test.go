package e2e

import (
	"net/http"
	"strings"
	"testing"
)

func TestTokenCommands(t *testing.T) {
	t.Parallel()
	w := newWiki(t, files{"wiki/a.md": "# A\n"})
	var secret string
	w.untouched(".", func() { secret = w.addToken("writer") })
	w.addToken("viewer", "--read-only")
	for _, text := range w.home.texts(".") {
		lacks(t, text, secret)
	}
	w.run(1, "token", "add", "writer")
	w.run(2, "token", "add", "a <b>")
	w.run(2, "token", "add", "inside", "--tokens", "tokens.json")
	w.run(1, "token", "remove", "nobody")
	w.run(0, "token", "remove", "writer")
	listed, _ := w.run(0, "token", "list")
	equal(t, "the list", listed, "read-only   viewer\n")
}

func TestSharingWithoutATokenIsRefused(t *testing.T) {
	t.Parallel()
	w := newWiki(t, nil)
	for _, flag := range []string{"--addr=0.0.0.0:0", "--public-url=wiki.example", "--allow-origin=*", "--tokens=" + w.home.path("lost.json")} {
		_, stderr := w.run(2, "serve", "--addr=127.0.0.1:0", flag)
		contains(t, stderr, "okfwiki token add")
	}
	w.env = []string{"OKFWIKI_TOKENS=robot:hunter2"}
	_, stderr := w.run(2, "serve", "--addr=127.0.0.1:0")
	contains(t, stderr, "too short")
	lacks(t, stderr, "hunter2")
}

func TestWhatNeedsAToken(t *testing.T) {
	t.Parallel()
	w := newWiki(t, files{"DESIGN.md": "---\ncolors:\n  primary: \"#123abc\"\n---\n"})
	contains(t, w.share().get("/").text(t), "#123abc")
	secret := strings.Repeat("0123", 8)
	w.env = []string{"OKFWIKI_TOKENS=robot:" + secret}
	s := w.share("--addr", "0.0.0.0:0")
	for _, refused := range []reply{s.initialize(), s.initialize(bearing(secret + "4")), s.get("/events"), s.get("/events?access_token=" + secret)} {
		equal(t, "the status", refused.status, http.StatusUnauthorized)
		equal(t, "the challenge", refused.header.Get("WWW-Authenticate"), "Bearer")
	}
	byName := headers{"Host": "wiki.example:3001", "Origin": "http://wiki.example:3001"}
	for _, served := range []reply{s.get("/"), s.get("/node/a"), s.get("/healthz"), s.get("/events", bearing(secret)), s.initialize(bearing(secret), byName)} {
		equal(t, "the status", served.status, http.StatusOK)
	}
	signInPage := s.get("/").text(t)
	lacks(t, signInPage, "#123abc", `<style id="theme"></style>`)
	contains(t, signInPage, "--color-accent:")
}

func TestATokenDecidesWhoWrites(t *testing.T) {
	t.Parallel()
	each(t, protocols, func(t *testing.T, protocol string) {
		w := newWiki(t, files{"wiki/a.md": "# A\n"})
		writes, reads := w.addToken("writer"), w.addToken("viewer", "--read-only")
		s := w.share()
		writer, viewer := s.signIn(writes, protocol), s.signIn(reads, protocol)
		writer.call("record_finding", args{"id": "a", "text": "Signed."})
		contains(t, w.read("wiki/a.md"), "by: writer")
		contains(t, viewer.call("read_node", args{"id": "a"}).text, "Signed.")

		offered := viewer.tools()
		for name, tool := range writer.tools() {
			equal(t, name+" is offered to the viewer", offered[name] != nil, tool.Annotations.ReadOnlyHint || name == "build_view")
		}
		contains(t, viewer.refusal("build_view", args{"instruction": "number of nodes", "pin_to": "a"}), "pin_to")
		for c, want := range map[*client]string{writer: `"read_only":false`, viewer: `"read_only":true`} {
			contains(t, string(c.call("browse_wiki", args{"part": "home"}).structured), want)
		}
		w.untouched(".", func() {
			if viewer.succeeds("record_finding", args{"id": "a", "text": "Unsigned."}) == nil {
				t.Error("the viewer called a tool that writes")
			}
		})
	})
}

func TestSessionsAndStreamsFollowTheirToken(t *testing.T) {
	t.Parallel()
	w := newWiki(t, nil)
	leaver, stayer := bearing(w.addToken("leaver")), bearing(w.addToken("stayer"))
	s := w.share()
	left, kept := s.initialize(leaver).session(), s.initialize(stayer).session()
	equal(t, "another token's session", s.send(http.MethodPost, "/mcp", pingBody, stayer, left).status, http.StatusNotFound)
	streams := []reply{s.get("/events", leaver), s.get("/mcp", leaver, left)}

	w.run(0, "token", "remove", "leaver")
	for _, stream := range streams {
		equal(t, "the stream's status", stream.status, http.StatusOK)
		stream.text(t)
	}
	equal(t, "the removed token", s.send(http.MethodPost, "/mcp", pingBody, leaver, left).status, http.StatusUnauthorized)
	equal(t, "the other token", s.send(http.MethodPost, "/mcp", pingBody, stayer, kept).status, http.StatusOK)
}

func TestLosingTheTokensOpensNothing(t *testing.T) {
	t.Parallel()
	w := newWiki(t, nil)
	s := w.share()
	equal(t, "before there is a token", s.initialize().status, http.StatusOK)
	token := bearing(w.addToken("first"))
	equal(t, "with it", s.initialize(token).status, http.StatusOK)
	file := strings.TrimPrefix(runJSON[struct{ File string }](w, 0, "token", "list").File, w.home.root)
	w.home.write(file, "{ damaged")
	equal(t, "with a damaged file", []int{s.initialize().status, s.initialize(token).status}, []int{401, 401})
	w.run(2, "serve", "--addr", "127.0.0.1:0")
	w.home.remove(file)
	equal(t, "with no file", []int{s.initialize().status, s.initialize(token).status}, []int{401, 401})
}

func TestProxyAndOrigins(t *testing.T) {
	t.Parallel()
	w := newWiki(t, nil)
	token := bearing(w.addToken("writer"))
	s := w.share("--public-url", "wiki.example", "--allow-origin", "https://Chat.example:443/")
	equal(t, "through the proxy", s.initialize(token, headers{"Host": "wiki.example", "Origin": "https://wiki.example"}).status, http.StatusOK)
	equal(t, "by another name", s.initialize(token, headers{"Host": "other.example"}).status, http.StatusForbidden)
	equal(t, "from another site", s.initialize(token, headers{"Origin": "https://other.example"}).status, http.StatusForbidden)

	chat := headers{"Origin": "https://chat.example", "Sec-Fetch-Site": "cross-site"}
	preflight := s.send(http.MethodOptions, "/mcp", "", chat, headers{"Access-Control-Request-Headers": "authorization,mcp-method"})
	contains(t, preflight.header.Get("Access-Control-Allow-Headers"), "authorization", "mcp-method")
	var statuses []int
	for _, r := range []reply{preflight, s.initialize(chat), s.initialize(chat, token), s.get("/events", chat, token)} {
		statuses = append(statuses, r.status)
		equal(t, "the allowed origin", r.header.Get("Access-Control-Allow-Origin"), "https://chat.example")
		contains(t, r.header.Get("Access-Control-Expose-Headers"), "Mcp-Session-Id", "WWW-Authenticate")
	}
	equal(t, "the statuses", statuses, []int{204, 401, 200, 200})
}
