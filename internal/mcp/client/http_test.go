package client_test

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"wfc/internal/fixture"
	"wfc/internal/mcp/client"
	"wfc/internal/value"
)

// site is a server with sessions. intercept sees each call and each poll first, and reports whether it has answered.
type site struct {
	intercept func(http.ResponseWriter, *http.Request, fixture.Request) bool

	mutex    sync.Mutex
	sessions int
	seen     []string // each request's method, with the headers that matter
}

func (s *site) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	var request fixture.Request
	_ = json.NewDecoder(r.Body).Decode(&request)
	s.mutex.Lock()
	s.seen = append(s.seen, strings.Join([]string{r.Method, request.Method, r.Header.Get("Mcp-Session-Id"), r.Header.Get("Mcp-Protocol-Version"), r.Header.Get("X-Key")}, " "))
	if request.Method == "initialize" {
		s.sessions++
		w.Header().Set("Mcp-Session-Id", "s"+strconv.Itoa(s.sessions))
	}
	s.mutex.Unlock()
	if (request.Method == "tools/call" || r.Method == http.MethodGet) && s.intercept != nil && s.intercept(w, r, request) {
		return
	}
	w.Header().Set("Content-Type", "application/json")
	fmt.Fprint(w, answer(request))
}

func answer(request fixture.Request) string {
	return (&fixture.Scripted{Replies: map[string]json.RawMessage{"t": nil}}).Answer(request)
}

func (s *site) count(prefix string) int {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return len(slices.DeleteFunc(slices.Clone(s.seen), func(line string) bool { return !strings.HasPrefix(line, prefix) }))
}

func connect(t *testing.T, handler http.Handler) (*client.Server, *httptest.Server) {
	t.Helper()
	listener := httptest.NewServer(handler)
	t.Cleanup(listener.Close)
	server, err := client.Connect(t.Context(), client.Address{URL: listener.URL, Header: http.Header{"X-Key": {"Key sesame"}}}, client.Options{})
	fixture.Check(t, err)
	t.Cleanup(func() { server.Close(true) })
	return server, listener
}

func call(ctx context.Context, server *client.Server, tool string) (*client.Reply, *client.Failure) {
	return server.Call(ctx, tool, new(value.MapBuilder).Map())
}

func TestStatusFailsOneCall(t *testing.T) {
	s := &site{intercept: func(w http.ResponseWriter, r *http.Request, request fixture.Request) bool {
		code, err := strconv.Atoi(request.Params.Name)
		if err == nil {
			http.Error(w, "not with "+strings.TrimPrefix(r.Header.Get("X-Key"), "Key "), code)
		}
		return err == nil
	}}
	server, _ := connect(t, s)
	for _, code := range []string{"400", "401", "403", "408", "413", "422", "429", "500", "504", "524"} {
		_, failure := call(t.Context(), server, code)
		if !strings.Contains(failure.Message, code) || !strings.Contains(failure.Message, "not with [hidden]") || failure.Unanswered != (code > "500") {
			t.Errorf("%s: got %+v", code, failure)
		}
	}
	if _, failure := call(t.Context(), server, "t"); failure != nil || s.count("POST tools/call s1 2025-11-25 Key sesame") != 11 {
		t.Errorf("got %+v after %q", failure, s.seen)
	}
}

func TestExpiredSession(t *testing.T) {
	s := &site{intercept: func(w http.ResponseWriter, r *http.Request, _ fixture.Request) bool {
		hasExpired := r.Header.Get("Mcp-Session-Id") == "s1"
		if hasExpired {
			http.Error(w, `{"jsonrpc":"2.0","id":null,"error":{"code":-32001,"message":"no such session"}}`, http.StatusNotFound)
		}
		return hasExpired
	}}
	server, _ := connect(t, s)
	if _, failure := call(t.Context(), server, "t"); failure != nil || s.count("POST tools/call s2") != 1 || s.count("POST initialize  ") != 2 {
		t.Errorf("got %+v after %q", failure, s.seen)
	}
}

func TestSessionForgottenWith400(t *testing.T) {
	s := new(site)
	var hasRestarted atomic.Bool
	server, _ := connect(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if hasRestarted.Load() && r.Header.Get("Mcp-Session-Id") == "s1" {
			http.Error(w, "No valid session ID provided", http.StatusBadRequest)
		} else {
			s.ServeHTTP(w, r)
		}
	}))
	hasRestarted.Store(true)
	if _, failure := call(t.Context(), server, "t"); failure != nil || s.count("POST tools/call s2") != 1 {
		t.Errorf("got %+v after %q", failure, s.seen)
	}
}

func TestSecretsOfTheURL(t *testing.T) {
	listener := httptest.NewServer(new(site))
	defer listener.Close()
	server, err := client.Connect(t.Context(), client.Address{URL: strings.Replace(listener.URL, "//", "//me:sesame@", 1) + "?key=barley"}, client.Options{})
	fixture.Check(t, err)
	defer server.Close(true)
	if got := server.Redact("Basic bWU6c2VzYW1l, sesame, /?key=barley"); got != "Basic [hidden], [hidden], /?[hidden]" {
		t.Errorf("got %s", got)
	}
}

// polled answers a call after some polls that bring no event.
func polled(emptyPolls int, pollStatus int) *site {
	s := new(site)
	pending := make(chan string, 1)
	s.intercept = func(w http.ResponseWriter, r *http.Request, request fixture.Request) bool {
		w.Header().Set("Content-Type", "text/event-stream")
		switch {
		case r.Method == http.MethodPost:
			pending <- answer(request)
			fmt.Fprint(w, "id: e1\nretry: 1\ndata:\n\n")
		case r.Header.Get("Last-Event-ID") != "e1" || pollStatus != http.StatusOK:
			w.WriteHeader(max(pollStatus, http.StatusBadRequest))
		case s.count("GET") <= emptyPolls:
			fmt.Fprint(w, "retry: 1\n\n")
		default:
			fmt.Fprintf(w, "id: e2\ndata: %s\n", <-pending)
		}
		return true
	}
	return s
}

func TestPolledStream(t *testing.T) {
	s := polled(12, http.StatusOK)
	server, _ := connect(t, s)
	if reply, failure := call(t.Context(), server, "t"); failure != nil || reply.Text != "done" || s.count("POST tools/call") != 1 {
		t.Errorf("got %+v after %q", failure, s.seen)
	}
}

func TestStreamThatCannotBePolled(t *testing.T) {
	s := polled(0, http.StatusNotFound)
	server, _ := connect(t, s)
	if _, failure := call(t.Context(), server, "t"); !failure.Unanswered || server.IsLost() || s.count("POST tools/call") != 1 {
		t.Errorf("got %+v after %q", failure, s.seen)
	}
}

func TestCancellationComesFirst(t *testing.T) {
	arrived := make(chan struct{})
	s := &site{intercept: func(_ http.ResponseWriter, r *http.Request, _ fixture.Request) bool {
		arrived <- struct{}{}
		select {
		case <-r.Context().Done():
		case <-time.After(time.Second):
		}
		return true
	}}
	server, _ := connect(t, s)
	for round := 1; round <= 20; round++ {
		ctx, cancel := context.WithCancel(t.Context())
		go func() {
			<-arrived
			cancel()
		}()
		if _, failure := call(ctx, server, "t"); !failure.Unanswered || s.count("POST notifications/cancelled") != round {
			t.Fatalf("got %+v after %q", failure, s.seen)
		}
	}
}

func TestUnreadableReply(t *testing.T) {
	server, listener := connect(t, &site{intercept: func(w http.ResponseWriter, _ *http.Request, request fixture.Request) bool {
		if request.Params.Name == "page" {
			fmt.Fprint(w, "<html>Sign in</html>")
		}
		return request.Params.Name == "page"
	}})
	if _, failure := call(t.Context(), server, "page"); !failure.Unanswered || server.IsLost() {
		t.Errorf("got %+v", failure)
	}
	if _, failure := call(t.Context(), server, "t"); failure != nil {
		t.Errorf("the next call: %+v", failure)
	}
	listener.Close()
	if _, failure := call(t.Context(), server, "t"); failure == nil || !server.IsLost() {
		t.Errorf("with the server gone: %+v", failure)
	}
}

func TestHeadersStayWithTheirHost(t *testing.T) {
	s := new(site)
	other := httptest.NewServer(s)
	t.Cleanup(other.Close)
	connect(t, http.RedirectHandler(other.URL, http.StatusTemporaryRedirect))
	if all := strings.Join(s.seen, "\n"); !strings.Contains(all, "tools/list") || strings.Contains(all, "sesame") {
		t.Errorf("the other host got %s", all)
	}
}
