package client

import "testing"

func TestSplitLine(t *testing.T) {
	const answer = `{"jsonrpc":"2.0","id":4,"result":{}}`
	for line, want := range map[string]string{
		answer:                    "message",
		`got {"a":1}...` + answer: "message",
		`sent {"jsonrpc":"2.0","id":4,"method":"ping"}`:                       "other",
		`{"level":"debug","sent":{"jsonrpc":"2.0","id":4,"method":"ping"}}`:   "other",
		`{"jsonrpc":"2.0","id":null,"error":{"code":-32700,"message":"bad"}}`: "error",
		`{"jsonrpc":"2.0","id":4,"error":"bad"}`:                              "error",
		`{"jsonrpc":"2.0","id":4,"result":{"n":NaN}}`:                         "error",
	} {
		got := "other"
		if message, _, err := splitLine([]byte(line)); err != nil {
			got = "error"
		} else if message != nil {
			got = "message"
		}
		if got != want {
			t.Errorf("%s: got %s, want %s", line, got, want)
		}
	}
}
