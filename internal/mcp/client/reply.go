package client

import (
	"cmp"
	"encoding/json"
	"errors"
	"strings"

	"wfc/internal/parse"
	"wfc/internal/value"
)

// Reply is what a tool answered.
type Reply struct {
	Text    string // all its text content, with that of embedded resources
	IsError bool
	// Attachments describe the content that is not plain text. Its bytes are not kept.
	Attachments []value.Value

	ownText    string // Text without the resources
	structured value.Value
}

// content is one item of a reply. The bytes of an image or a sound are not read.
type content struct {
	Type     string `json:"type"`
	Text     string `json:"text"`
	MIMEType string `json:"mimeType"`
	URI      string `json:"uri"`
	Resource struct {
		URI  string `json:"uri"`
		Text string `json:"text"`
	} `json:"resource"`
}

func readReply(result json.RawMessage) (*Reply, error) {
	var answer *struct {
		Content           []content       `json:"content"`
		StructuredContent json.RawMessage `json:"structuredContent"`
		IsError           bool            `json:"isError"`
	}
	if err := json.Unmarshal(result, &answer); err != nil {
		return nil, err
	}
	if answer == nil {
		return nil, errors.New("its result is null")
	}
	reply := &Reply{IsError: answer.IsError, structured: value.FromMessage(answer.StructuredContent)}
	var own, all []string
	for _, item := range answer.Content {
		if item.Type == "text" {
			own, all = append(own, item.Text), append(all, item.Text)
			continue
		}
		if reply.Attachments = append(reply.Attachments, item.describe()); item.Resource.Text != "" {
			all = append(all, item.Resource.Text)
		}
	}
	reply.ownText, reply.Text = strings.Join(own, "\n"), strings.Join(all, "\n")
	return reply, nil
}

func (c content) describe() value.Value {
	attachment := new(value.MapBuilder).Add("type", value.String(c.Type))
	switch c.Type {
	case "image", "audio":
		attachment.Add("mime_type", value.String(c.MIMEType))
	case "resource_link":
		attachment.Add("uri", value.String(c.URI))
	case "resource":
		if attachment.Add("uri", value.String(c.Resource.URI)); c.Resource.Text != "" {
			attachment.Add("text", value.String(c.Resource.Text))
		}
	}
	return attachment.Map()
}

// Result is the structured content, or else the text, parsed if it is JSON.
func (r *Reply) Result() value.Value {
	parsed, isJSON := parse.JSON([]byte(cmp.Or(r.ownText, r.Text)))
	switch {
	// Most servers repeat the structured content as text. That also tells 3.0 from 3.
	case isJSON && (r.structured.IsNull() || value.Equal(r.structured, parsed)):
		return parsed
	case !r.structured.IsNull():
		return r.structured
	}
	return value.String(r.Text)
}
