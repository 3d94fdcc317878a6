package client

import (
	"context"
	"encoding/json"
	"errors"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"wfc/internal/parse"
	"wfc/internal/value"
)

// Reply is what a tool answered.
type Reply struct {
	Text    string // all its text content
	IsError bool
	// Attachments describe the content that is not text. Its bytes are not kept.
	Attachments []value.Value

	structured any
}

// LostError says that the server is gone. After any other error of Call, it can be called again.
type LostError struct{ error }

// Unwrap returns the cause.
func (e LostError) Unwrap() error { return e.error }

// ErrNoAnswer is the error of a call whose context ended first. The server may still make the call.
var ErrNoAnswer = errors.New("no answer")

// Call calls a tool with a map of arguments.
func (s *Server) Call(ctx context.Context, tool string, arguments value.Value) (*Reply, error) {
	params := &mcp.CallToolParams{Name: tool, Arguments: json.RawMessage(value.AppendJSON(nil, arguments))}
	answer, err := await(ctx, s, func() (*mcp.CallToolResult, error) { return s.session.CallTool(ctx, params) })
	switch refused, isAnswer := refusal(err); {
	case isAnswer:
		return nil, errors.New(refused)
	case err != nil && ctx.Err() != nil:
		return nil, ErrNoAnswer
	case err != nil && s.isAlive(ctx):
		return nil, err
	case err != nil:
		return nil, LostError{s.explain("lost the server", err)}
	}
	reply := &Reply{IsError: answer.IsError, structured: answer.StructuredContent}
	reply.Text, reply.Attachments = readContent(answer)
	return reply, nil
}

// readContent returns a reply's text, and describes the rest of its content.
func readContent(reply *mcp.CallToolResult) (text string, attachments []value.Value) {
	var texts []string
	attach := func(kind, key, detail string) {
		attachments = append(attachments, new(value.MapBuilder).Add("type", value.String(kind)).Add(key, value.String(detail)).Map())
	}
	for _, content := range reply.Content {
		switch content := content.(type) {
		case *mcp.TextContent:
			texts = append(texts, content.Text)
		case *mcp.ImageContent:
			attach("image", "mime_type", content.MIMEType)
		case *mcp.AudioContent:
			attach("audio", "mime_type", content.MIMEType)
		case *mcp.ResourceLink:
			attach("resource_link", "uri", content.URI)
		case *mcp.EmbeddedResource:
			if content.Resource != nil {
				attach("resource", "uri", content.Resource.URI)
			}
		}
	}
	return strings.Join(texts, "\n"), attachments
}

// IsEmpty reports whether the reply has neither text nor structured content.
func (r *Reply) IsEmpty() bool { return r.Text == "" && r.structured == nil }

// Result is the structured content, or else the text, parsed if it is JSON.
func (r *Reply) Result() value.Value {
	parsed, isJSON := parse.JSON([]byte(r.Text))
	if r.structured != nil {
		// The SDK loses key order and long integers. Most servers repeat the same data as text, which keeps them.
		if structured := value.FromPlain(r.structured); !isJSON || !value.Equal(structured, value.FromPlain(parsed.Plain())) {
			return structured
		}
	}
	if isJSON {
		return parsed
	}
	return value.String(r.Text)
}
