package serve

import (
	"context"
	"errors"
	"io"
	"sync/atomic"
	"time"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// connection is the SDK's, but still answers what was asked just before the input ended. A script that pipes its requests in expects that.
type connection struct {
	mcp.Connection
	below      mcp.IOTransport
	unanswered atomic.Int64
	answered   chan struct{} // has a token after each answer
	hasEnded   atomic.Bool
}

func newConnection(in io.Reader, out io.Writer) *connection {
	return &connection{below: mcp.IOTransport{Reader: io.NopCloser(in), Writer: nopCloser{out}}, answered: make(chan struct{}, 1)}
}

type nopCloser struct{ io.Writer }

func (nopCloser) Close() error { return nil }

// Connect implements mcp.Transport.
func (c *connection) Connect(ctx context.Context) (_ mcp.Connection, err error) {
	c.Connection, err = c.below.Connect(ctx)
	return c, err
}

// Read implements mcp.Connection.
func (c *connection) Read(ctx context.Context) (jsonrpc.Message, error) {
	message, err := c.Connection.Read(ctx)
	// A subscription is answered only when it ends.
	if request, isRequest := message.(*jsonrpc.Request); isRequest && request.IsCall() && request.Method != "subscriptions/listen" {
		c.unanswered.Add(1)
	}
	if errors.Is(err, io.EOF) {
		c.hasEnded.Store(true)
		c.awaitAnswers()
	}
	return message, err
}

// awaitAnswers does not wait long, since to close the input is also how a client asks a server to end.
func (c *connection) awaitAnswers() {
	const patience = time.Second
	for c.unanswered.Load() > 0 {
		select {
		case <-c.answered:
		case <-time.After(patience):
			return
		}
	}
}

// Write implements mcp.Connection.
func (c *connection) Write(ctx context.Context, message jsonrpc.Message) error {
	err := c.Connection.Write(ctx, message)
	if _, isResponse := message.(*jsonrpc.Response); isResponse {
		c.unanswered.Add(-1)
		select {
		case c.answered <- struct{}{}:
		default:
		}
	}
	return err
}
