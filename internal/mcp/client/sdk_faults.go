package client

import (
	"bytes"
	"encoding/json"
	"io"
	"net/http"
	"strings"
)

// This file holds all that the client tells the MCP Go SDK falsely, each with the fault of the SDK that makes it necessary.
// Version 1.8.0 has them all. Tests in this package cover each case, so delete a piece and run them to see whether it can go.

// emptyResult is what the SDK is given in the place of a tool's result, which the client reads itself.
// The SDK rounds long integers, loses the order of keys, and fails on a kind of content that it does not know.
func emptyResult(json.RawMessage) json.RawMessage { return json.RawMessage(`{"content":[]}`) }

// withoutCaching keeps only the tools of a page of tools/list.
// Given the page's time to live, the SDK would answer the next request from its cache, and the client would not see the raw page.
func withoutCaching(result json.RawMessage) json.RawMessage {
	var page struct {
		Tools json.RawMessage `json:"tools"`
	}
	_ = json.Unmarshal(result, &page) // what is no page has no tools
	trimmed, _ := json.Marshal(page)  // it was JSON
	return trimmed
}

// emptyCursor stands for the cursor "", which the specification allows, but which the SDK leaves out of a request.
const emptyCursor = "wfc-empty-cursor"

// restoreEmptyCursor takes emptyCursor out of the parameters that the SDK has written.
func restoreEmptyCursor(params json.RawMessage) json.RawMessage {
	return bytes.Replace(params, []byte(emptyCursor), nil, 1)
}

// repeatLastEvent makes the response to a poll start with the id of the last event.
// The SDK forgets that id with each response, and so gives up a long call after one poll that brings no events.
func repeatLastEvent(response *http.Response, id string) {
	response.Body = struct {
		io.Reader
		io.Closer
	}{io.MultiReader(strings.NewReader("id: "+id+"\n\n"), response.Body), response.Body}
}
