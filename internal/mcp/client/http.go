package client

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"math"
	"net/http"
	"net/url"
	"strings"
	"sync/atomic"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// The headers of the streamable HTTP transport.
const (
	versionHeader   = "Mcp-Protocol-Version"
	sessionHeader   = "Mcp-Session-Id"
	methodHeader    = "Mcp-Method"
	lastEventHeader = "Last-Event-ID"
)

// mostFailedPolls is how often in a row the server may be out of reach while a call waits for its answer.
const mostFailedPolls = 3

// httpTransport returns the transport for one session. version is the revision of the protocol, once it is agreed.
func httpTransport(address Address, version *atomic.Pointer[string]) mcp.Transport {
	return &mcp.StreamableClientTransport{
		Endpoint: address.URL, HTTPClient: &http.Client{Transport: &roundTripper{address, version}},
		DisableStandaloneSSE: true, MaxEventSize: largestMessage,
		MaxRetries: math.MaxInt32, // the SDK counts a poll that brings no news as a retry, and a call may take hours
	}
}

// statusError is a response with an HTTP status of 400 or more.
type statusError struct {
	code int
	body string
	// wasInSession is set if the request was a message with the id of a session.
	wasInSession bool
}

func (e *statusError) Error() string {
	return strings.TrimSpace(fmt.Sprintf("HTTP %d %s", e.code, http.StatusText(e.code)))
}

// isFromGateway reports whether a proxy has answered for a server that may be working on the call.
// Content delivery networks say that with 520 and 524.
func (e *statusError) isFromGateway() bool {
	return e.code == http.StatusBadGateway || e.code == http.StatusGatewayTimeout || e.code == 520 || e.code == 524
}

// roundTripper makes the SDK's requests. It gives a status of 400 or more back as an
// error, which fails one call. Given the response itself, the SDK would end the session.
type roundTripper struct {
	Address
	version *atomic.Pointer[string]
}

// RoundTrip implements http.RoundTripper.
func (t *roundTripper) RoundTrip(request *http.Request) (*http.Response, error) {
	response, err := http.DefaultTransport.RoundTrip(t.withHeaders(request))
	// Turn an HTTP error status into an error, except a 400 in answer to server/discover. The SDK needs that response, because it lists
	// the protocol versions that the server supports.
	if err == nil && response.StatusCode >= http.StatusBadRequest &&
		(response.StatusCode != http.StatusBadRequest || request.Header.Get(methodHeader) != probeMethod) {
		response, err = nil, readStatus(request, response)
	}
	if lastEvent := request.Header.Get(lastEventHeader); lastEvent != "" {
		notePoll(exchangeOf(request.Context()), err)
		if err == nil {
			repeatLastEvent(response, lastEvent)
		}
	}
	return response, err
}

func (t *roundTripper) withHeaders(request *http.Request) *http.Request {
	request = request.Clone(request.Context())
	if version := t.version.Load(); version != nil && request.Header.Get(versionHeader) == "" {
		request.Header.Set(versionHeader, *version) // the SDK does this only for a connection that no wire wraps
	}
	// A redirect comes here too, and may lead anywhere.
	if own, err := url.Parse(t.URL); err == nil && own.Scheme == request.URL.Scheme && strings.EqualFold(own.Host, request.URL.Host) {
		maps.Copy(request.Header, t.Header)
		request.Host = cmp.Or(t.Header.Get("Host"), request.Host)
	}
	return request
}

func readStatus(request *http.Request, response *http.Response) *statusError {
	const longestBody = 64 << 10
	defer response.Body.Close()
	body, _ := io.ReadAll(io.LimitReader(response.Body, longestBody)) // the status says enough without it
	status := &statusError{
		code: response.StatusCode, body: strings.Join(strings.Fields(string(body)), " "),
		wasInSession: request.Method == http.MethodPost && request.Header.Get(sessionHeader) != "",
	}
	var answer struct{ Error *jsonrpc.Error }
	if json.Unmarshal(body, &answer) == nil && answer.Error != nil && answer.Error.Message != "" {
		status.body = describeRefusal(answer.Error)
	}
	return status
}

// notePoll gives up a call whose stream cannot be reached any more. The SDK would try for ever.
func notePoll(x *exchange, err error) {
	switch {
	case x == nil || x.isProbe:
	case err == nil:
		x.failedPolls.Store(0)
	case x.failedPolls.Add(1) >= mostFailedPolls:
		x.giveUp(fmt.Errorf("cannot follow the call to its end: %v", err)) //nolint:errorlint // A status of the poll must not pass for an answer to the call.
	}
}
