package client

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"sync"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// stdioTransport speaks to a process. Closing one of its connections leaves the process for the next.
type stdioTransport struct{ *process }

// Connect implements mcp.Transport.
func (t stdioTransport) Connect(context.Context) (mcp.Connection, error) {
	closed := make(chan struct{})
	return &stdioConnection{process: t.process, closed: closed, close: sync.OnceFunc(func() { close(closed) })}, nil
}

type stdioConnection struct {
	*process
	closed <-chan struct{}
	close  func()
}

// Read implements mcp.Connection.
func (c *stdioConnection) Read(context.Context) (jsonrpc.Message, error) {
	select {
	case message := <-c.messages:
		return message, nil
	case <-c.outputEnded:
		return nil, c.outputError
	case <-c.closed:
		return nil, io.EOF
	}
}

// Write implements mcp.Connection. A file takes one Write at a time, so lines do not mix.
func (c *stdioConnection) Write(_ context.Context, message jsonrpc.Message) error {
	line, err := jsonrpc.EncodeMessage(message)
	if err == nil {
		_, err = c.input.Write(append(line, '\n'))
	}
	return err
}

// Close implements mcp.Connection.
func (c *stdioConnection) Close() error {
	c.close()
	return nil
}

// SessionID implements mcp.Connection.
func (*stdioConnection) SessionID() string { return "" }

// readMessages reads the process's standard output until it ends. The specification allows only
// messages there, but servers print banners and log lines too. Those are kept for error messages.
func (p *process) readMessages() {
	defer close(p.outputEnded)
	lines := bufio.NewScanner(p.output)
	lines.Buffer(nil, largestMessage)
	for lines.Scan() {
		message, other, err := splitLine(bytes.Clone(lines.Bytes()))
		if len(other) > 0 {
			fmt.Fprintf(&p.passedOver, "%s\n", other)
		}
		if err != nil {
			p.outputError = fmt.Errorf("it wrote a broken message: %w", err)
			return
		}
		if message != nil {
			select {
			case p.messages <- message:
			case <-p.stopping: // reading goes on, so that the server is not kept from ending by a full pipe
			}
		}
	}
	p.outputError = cmp.Or(lines.Err(), io.EOF)
}

// splitLine returns the message on a line, or nil, and the rest of the line. A broken answer is
// an error, since to pass it over would be to wait for ever for an answer that has been given.
func splitLine(line []byte) (message jsonrpc.Message, other []byte, err error) {
	const mostTries = 64
	line = bytes.TrimSpace(bytes.TrimPrefix(line, []byte("\uFEFF")))
	message, err = jsonrpc.DecodeMessage(line)
	if err == nil {
		return message, nil, nil
	}
	if bytes.HasPrefix(line, []byte(`{"`)) && bytes.Contains(line, []byte(`"jsonrpc"`)) {
		return nil, line, checkAnswer(line)
	}
	// A server may print text with no newline just before a response, as in: Loading...{"jsonrpc":...}. Look for a response later in the
	// line. A request found there is ignored, because it is the server logging what wfc sent.
	for start, tries := 0, 0; start < len(line) && tries < mostTries; tries++ {
		next := bytes.Index(line[start+1:], []byte(`{"`))
		if next < 0 {
			break
		}
		start += 1 + next
		message, _ = jsonrpc.DecodeMessage(line[start:])
		if _, isResponse := message.(*jsonrpc.Response); isResponse {
			return message, line[:start], nil
		}
	}
	return nil, line, nil
}

// checkAnswer examines a line that the SDK could not decode. It returns an error if the line is not a JSON object, or is a malformed
// JSON-RPC response. It returns nil for any other JSON object, which is taken to be a log line.
func checkAnswer(line []byte) error {
	var keys map[string]json.RawMessage
	if err := json.Unmarshal(line, &keys); err != nil {
		return err
	}
	if keys["jsonrpc"] != nil && (keys["error"] != nil || keys["result"] != nil) {
		return errors.New("an answer needs the id of its request, and an error needs a code and a message")
	}
	return nil
}
