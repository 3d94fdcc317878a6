package run

import (
	"strings"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"wfc/internal/lang/flow"
	"wfc/internal/parse"
	"wfc/internal/value"
)

// Status is how a call ended.
type Status string

// The statuses.
const (
	OK Status = "ok"
	// Skipped is a failure with on_failure: skip, or a call that was not sent because its dependency failed.
	Skipped     Status = "skipped"
	Failed      Status = "failed"
	Interrupted Status = "interrupted"
)

// Outcome is what became of one call.
type Outcome struct {
	Number   int // from 1
	Call     *flow.Call
	Status   Status
	Attempts int
	Duration time.Duration
	Error    string
	// Result is what results. reads: for any status but OK, {"error": Error}.
	Result value.Value
	// Attachments describe the content that is not text. Its bytes are not kept.
	Attachments []value.Value
}

// AppendJSON writes the outcome as one line.
func (o *Outcome) AppendJSON(out []byte) []byte {
	line := new(value.MapBuilder).Add("call", value.Int(int64(o.Number))).Add("tool", value.String(o.Call.Tool))
	if id := o.Call.ID(); id != "" {
		line.Add("id", value.String(id))
	}
	line.Add("params", o.Call.Params).Add("status", value.String(string(o.Status))).Add("attempts", value.Int(int64(o.Attempts)))
	line.Add("seconds", value.Float(float64(o.Duration.Milliseconds())/1000))
	if o.Status == OK {
		line.Add("result", o.Result)
	} else {
		line.Add("error", value.String(o.Error))
	}
	if o.Attachments != nil {
		line.Add("attachments", value.List(o.Attachments...))
	}
	return append(value.AppendJSON(out, line.Map()), '\n')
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

// resultOf is the structured content, or else the text, parsed if it is JSON.
func resultOf(reply *mcp.CallToolResult, text string) value.Value {
	parsed, isJSON := parse.JSON([]byte(text))
	if reply.StructuredContent != nil {
		// The SDK loses key order and long integers. Most servers repeat the same data as text, which keeps them.
		if structured := value.FromPlain(reply.StructuredContent); !isJSON || !value.Equal(structured, value.FromPlain(parsed.Plain())) {
			return structured
		}
	}
	if isJSON {
		return parsed
	}
	return value.String(text)
}
