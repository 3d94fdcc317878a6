package adapt

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"
)

func TestBadRepliesAreErrors(t *testing.T) {
	for reply, want := range map[string]string{
		`<html>`:                         "not a list of embeddings",
		`{"data": [{"embedding": [1]}]}`: "asked for 2 embeddings, and got 1",
		`{"data": [{"embedding": [1]}, {"embedding": [1, 2]}]}`:          "differ in length",
		`{"data": [{"embedding": [1]}, {"embedding": [0]}]}`:             "is empty",
		`{"data": [{"embedding": [1]}, {"index": 7, "embedding": [1]}]}`: "wrong index",
		"": "no answer in time",
	} {
		patience := Timeout
		if reply == "" {
			patience = 20 * time.Millisecond
		}
		ctx, cancel := context.WithTimeout(t.Context(), patience)
		server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			_, _ = io.ReadAll(r.Body)
			if reply == "" {
				<-r.Context().Done()
			}
			fmt.Fprint(w, reply)
		}))
		endpoint, err := NewEndpoint(server.URL, "", "")
		if err == nil {
			_, err = endpoint.Cosines(ctx, "prompt", []string{"text"})
		}
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", reply, err, want)
		}
		cancel()
		server.Close()
	}
}
