package client

import (
	"bytes"
	"context"
	"encoding/json"
	"sync"
	"sync/atomic"
	"time"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// wire stands between the SDK and its transport, and sees each message as it was written.
type wire struct {
	mcp.Connection
	below        mcp.Transport
	toolsChanged *atomic.Bool
	waiting      sync.Map // the *exchange of each request that has no answer yet, by its jsonrpc.ID
}

// exchange follows one request through the SDK, in its context.
type exchange struct {
	isProbe bool
	// forSDK returns what the SDK is given in the place of the result, which is kept whole in answer. See sdk_faults.go.
	forSDK func(result json.RawMessage) json.RawMessage
	// giveUp ends the request with an error.
	giveUp context.CancelCauseFunc

	wasSent     atomic.Bool
	answer      atomic.Pointer[jsonrpc.Response]
	cancelled   chan struct{} // is closed when the server has been told of a cancellation
	failedPolls atomic.Int32
}

type exchangeKey struct{}

func withExchange(ctx context.Context, x *exchange) context.Context {
	return context.WithValue(ctx, exchangeKey{}, x)
}

// exchangeOf returns nil for what the SDK sends of its own accord.
func exchangeOf(ctx context.Context) *exchange {
	x, _ := ctx.Value(exchangeKey{}).(*exchange)
	return x
}

// request has the SDK send one request, and returns its result as the server wrote it. If
// the context ends first, the server has been told so by the time that request returns.
func (s *Server) request(ctx context.Context, x *exchange, send func(context.Context, *mcp.ClientSession) error) (json.RawMessage, error) {
	const cancelPatience = 2 * time.Second
	x.cancelled = make(chan struct{})
	ctx, x.giveUp = context.WithCancelCause(withExchange(ctx, x))
	defer x.giveUp(nil)
	session := s.session
	_, err := await(ctx, s.process, func() (struct{}, error) { return struct{}{}, send(ctx, session) })
	switch answer := x.answer.Load(); {
	case answer != nil && answer.Error == nil:
		return answer.Result, nil
	case answer != nil:
		return nil, answer.Error
	case ctx.Err() != nil && x.wasSent.Load():
		select { // the SDK sends the cancellation from a goroutine
		case <-x.cancelled:
		case <-time.After(cancelPatience):
		}
	}
	return nil, err
}

// Connect implements mcp.Transport.
func (w *wire) Connect(ctx context.Context) (_ mcp.Connection, err error) {
	w.Connection, err = w.below.Connect(ctx)
	return w, err
}

// Write implements mcp.Connection.
func (w *wire) Write(ctx context.Context, message jsonrpc.Message) error {
	request, isRequest := message.(*jsonrpc.Request)
	switch x := exchangeOf(ctx); {
	case !isRequest || x == nil || x.isProbe && request.IsCall():
	case x.isProbe: // an older server must not get a notification before initialize
		return nil
	case request.IsCall():
		if request.Method == listMethod {
			request.Params = restoreEmptyCursor(request.Params)
		}
		w.waiting.Store(request.ID, x)
		context.AfterFunc(ctx, func() { w.waiting.Delete(request.ID) })
		x.wasSent.Store(true)
		if ctx.Err() != nil {
			x.wasSent.Store(false)
			return ctx.Err()
		}
	default:
		defer close(x.cancelled)
	}
	return w.Connection.Write(ctx, message)
}

// Read implements mcp.Connection.
func (w *wire) Read(ctx context.Context) (jsonrpc.Message, error) {
	message, err := w.Connection.Read(ctx)
	switch message := message.(type) {
	case *jsonrpc.Request:
		if message.Method == "notifications/tools/list_changed" {
			w.toolsChanged.Store(true)
		}
	case *jsonrpc.Response:
		waiting, isOurs := w.waiting.LoadAndDelete(message.ID)
		if !isOurs || needsAnotherRound(message.Result) {
			break
		}
		x := waiting.(*exchange)
		x.answer.Store(message)
		if message.Error == nil {
			return &jsonrpc.Response{ID: message.ID, Result: x.forSDK(message.Result)}, nil
		}
	}
	return message, err
}

// needsAnotherRound reports whether a result only asks for the request to be sent again, which the SDK does.
func needsAnotherRound(result json.RawMessage) bool {
	const inputRequired = "input_required"
	var kind struct {
		ResultType string `json:"resultType"`
	}
	return bytes.Contains(result, []byte(inputRequired)) && json.Unmarshal(result, &kind) == nil && kind.ResultType == inputRequired
}
