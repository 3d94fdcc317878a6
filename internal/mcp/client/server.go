// Package client talks to an MCP server, over standard input and output or over HTTP.
// It is the only user of the SDK.
package client

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"wfc/internal/diag"
	"wfc/internal/emit"
)

// DefaultConnectTimeout bounds starting a server and listing its tools.
const DefaultConnectTimeout = 30 * time.Second

// largestMessage leaves room for a rendered image. The SDK's own limit is 16 MB.
const largestMessage = 256 << 20

// Address is a server: a command for standard input and output, or else a URL for streamable HTTP.
type Address struct {
	Command []string
	URL     string
}

// Server is a connection to an MCP server.
type Server struct {
	// Tools is its whole tools/list, as JSON.
	Tools []byte

	session *mcp.ClientSession
	process *process // nil over HTTP
}

// Options says how to connect. The zero Options is fine.
type Options struct {
	Timeout time.Duration // if it is 0, DefaultConnectTimeout applies
	Version string        // wfc's own
	Wording diag.Wording
}

// Connect starts or reaches a server, and lists its tools.
func Connect(ctx context.Context, address Address, options Options) (*Server, error) {
	s := &Server{}
	var transport mcp.Transport = &mcp.StreamableClientTransport{Endpoint: address.URL, DisableStandaloneSSE: true, MaxRetries: 1, MaxEventSize: largestMessage}
	if address.Command != nil {
		var err error
		if s.process, err = startProcess(address.Command); err != nil {
			return nil, fmt.Errorf("cannot start the server: %w", err)
		}
		transport = &mcp.IOTransport{Reader: s.process.output, Writer: s.process.input, MaxLineLength: largestMessage}
	}
	timeout := cmp.Or(options.Timeout, DefaultConnectTimeout)
	ctx, cancel := context.WithTimeoutCause(ctx, timeout, errors.New(options.Wording.Say(diag.RaiseConnectTimeout, timeout)))
	defer cancel()
	client := mcp.NewClient(&mcp.Implementation{Name: "wfc", Version: options.Version}, nil)
	session, err := await(ctx, s, func() (*mcp.ClientSession, error) { return client.Connect(ctx, transport, nil) })
	s.session = session
	if err == nil {
		s.Tools, err = await(ctx, s, func() ([]byte, error) { return listTools(ctx, session) })
	}
	if err != nil {
		err = s.explain("cannot connect to the server", err)
		s.Close(false)
		return nil, err
	}
	return s, nil
}

func listTools(ctx context.Context, session *mcp.ClientSession) ([]byte, error) {
	const mostTools = 100_000
	tools := []*mcp.Tool{}
	for tool, err := range session.Tools(ctx, nil) {
		if err != nil {
			return nil, err
		}
		tools = append(tools, tool)
		if len(tools) > mostTools {
			return nil, errors.New("its list of tools does not end")
		}
	}
	return []byte(emit.Report(map[string][]*mcp.Tool{"tools": tools})), nil
}

// await returns when work does, when ctx ends, or when the server's process does.
// The SDK's own calls can block on a full pipe, whatever their context says.
func await[T any](ctx context.Context, s *Server, work func() (T, error)) (T, error) {
	type outcome struct {
		result T
		err    error
	}
	done := make(chan outcome, 1)
	go func() {
		var o outcome
		defer func() { done <- o }()
		defer diag.Recover(&o.err)
		o.result, o.err = work()
	}()
	var exited <-chan struct{}
	if s.process != nil {
		exited = s.process.exited
	}
	var none T
	var lastWords <-chan time.Time
	for {
		select {
		case o := <-done:
			if o.err != nil && ctx.Err() != nil {
				o.err = context.Cause(ctx)
			}
			return o.result, o.err
		case <-ctx.Done():
			return none, context.Cause(ctx)
		case <-exited: // its answer may still be in the pipe
			exited, lastWords = nil, time.After(250*time.Millisecond)
		case <-lastWords:
			return none, mcp.ErrConnectionClosed
		}
	}
}

// refusal returns the server's own words if an error is its answer, and not a broken connection.
func refusal(err error) (text string, isAnswer bool) {
	const rejectedByTransport = -32005 // the SDK's code for an HTTP request that got nowhere
	answer, isAnswer := errors.AsType[*jsonrpc.Error](err)
	if !isAnswer || answer.Code == rejectedByTransport {
		return "", false
	}
	return answer.Message, true
}

// isAlive tells a call that went wrong, such as with an HTTP 503, from a server that is gone.
func (s *Server) isAlive(ctx context.Context) bool {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), 2*time.Second)
	defer cancel()
	_, err := await(ctx, s, func() (struct{}, error) { return struct{}{}, s.session.Ping(ctx, nil) })
	_, isAnswer := refusal(err)
	return err == nil || isAnswer
}

// explain adds how the server's process ended, and what it wrote to standard error.
func (s *Server) explain(what string, err error) error {
	if s.process == nil {
		return fmt.Errorf("%s: %w", what, err)
	}
	if s.process.exitsWithin(250 * time.Millisecond) {
		err = fmt.Errorf("%w; the server ended with %s", err, s.process.command.ProcessState)
	}
	if said := s.process.stderr.String(); said != "" {
		return fmt.Errorf("%s: %w\nits standard error ends with:\n%s", what, err, said)
	}
	return fmt.Errorf("%s: %w", what, err)
}

// Close ends the connection, and leaves no process behind. A patient close gives the server time to end by itself.
func (s *Server) Close(patient bool) {
	patience := 100 * time.Millisecond
	if patient {
		patience = 2 * time.Second
	}
	if s.process != nil {
		s.process.stop(patience)
	}
	if s.session == nil {
		return
	}
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	_, _ = await(ctx, &Server{}, func() (struct{}, error) { return struct{}{}, s.session.Close() })
}
