package adapt

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"math"
	"net/http"
	"net/http/httptest"
	"strconv"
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

func TestManyTextsGoInBatches(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var question struct{ Input []string }
		if json.NewDecoder(r.Body).Decode(&question) != nil || len(question.Input) > 2048 {
			http.Error(w, "too many", http.StatusBadRequest)
			return
		}
		fmt.Fprintf(w, `{"data": [{"embedding": [1, %s]}]}`, strings.Join(question.Input, `]}, {"embedding": [1, `))
	}))
	defer server.Close()
	texts := make([]string, 5000)
	for i := range texts {
		texts[i] = strconv.Itoa(i)
	}
	endpoint, err := NewEndpoint(server.URL, "", "")
	if err != nil {
		t.Fatal(err)
	}
	if cosines, err := endpoint.Cosines(t.Context(), "0", texts); err != nil || cosines["4999"] != 1/math.Sqrt(1+4999*4999) {
		t.Errorf("got %v, %v", cosines["4999"], err)
	}
}
