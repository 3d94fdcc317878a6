package client

import (
	"encoding/json"
	"errors"
	"slices"
	"strings"

	"wfc/internal/lang/decode"
	"wfc/internal/value"
)

// Reply is what a tool answered.
type Reply struct {
	Text    string // all its text content, with that of embedded resources
	IsError bool
	// Attachments describe the content that is not plain text, without its bytes.
	Attachments []value.Value
	Images      []Image

	blocks     []string // its blocks of text or, if it has none, the texts of its embedded resources
	structured value.Value
}

// Image is a picture in a reply.
type Image struct {
	MIMEType string
	Base64   string
}

// content is one item of a reply.
type content struct {
	Type     string `json:"type"`
	Text     string `json:"text"`
	MIMEType string `json:"mimeType"`
	URI      string `json:"uri"`
	Data     string `json:"data"`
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
		reply.Attachments = append(reply.Attachments, item.describe())
		if item.Resource.Text != "" {
			all = append(all, item.Resource.Text)
		}
		if item.Type == "image" {
			reply.Images = append(reply.Images, Image{item.MIMEType, item.Data})
		}
	}
	reply.blocks, reply.Text = own, strings.Join(all, "\n")
	if strings.Join(own, "") == "" {
		reply.blocks = slices.DeleteFunc(all, func(text string) bool { return text == "" })
	}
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
		attachment.Add("uri", value.String(c.Resource.URI))
		if c.Resource.Text != "" {
			attachment.Add("text", value.String(c.Resource.Text))
		}
	}
	return attachment.Map()
}

// Result is the structured content, or else the text, parsed if it is JSON.
func (r *Reply) Result() value.Value {
	parsed, isJSON := r.parseBlocks()
	switch {
	// Most servers repeat the structured content as text. That also tells 3.0 from 3.
	case isJSON && (r.structured.IsNull() || value.Equal(r.structured, parsed)):
		return parsed
	case !r.structured.IsNull():
		return r.structured
	}
	return value.String(r.Text)
}

// parseBlocks reads the text as JSON. Several blocks that are each JSON give a list: Python's SDK returns a list that way.
func (r *Reply) parseBlocks() (parsed value.Value, isJSON bool) {
	if len(r.blocks) > 1 {
		var items []value.Value
		for _, block := range r.blocks {
			if item, isJSON := decode.JSON([]byte(block)); isJSON {
				items = append(items, item)
			}
		}
		if len(items) == len(r.blocks) {
			return value.List(items...), true
		}
	}
	return decode.JSON([]byte(strings.Join(r.blocks, "\n")))
}
