package client

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"slices"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"wfc/internal/value"
)

const (
	listMethod = "tools/list"
	// emptyCursor stands for the cursor "", which the SDK would leave out. The wire takes it out again.
	emptyCursor = "wfc-empty-cursor"
)

// ToolsHaveChanged reports whether the server has announced a change since Tools was listed.
func (s *Server) ToolsHaveChanged() bool { return s.toolsChanged.Load() }

// ListTools asks for Tools again.
func (s *Server) ListTools(ctx context.Context) error {
	const mostPages = 10_000
	ctx, cancel := s.withConnectTimeout(ctx)
	defer cancel()
	s.toolsChanged.Store(false)
	var tools []value.Value
	params, hadEmptyCursor := new(mcp.ListToolsParams), false
	for range mostPages {
		result, err := s.request(ctx, &exchange{forSDK: withoutCaching}, func(ctx context.Context, session *mcp.ClientSession) error {
			_, err := session.ListTools(ctx, params)
			return err
		})
		if err != nil && (params.Cursor != emptyCursor || refusal(err) == nil) {
			return err
		}
		page := value.FromMessage(result)
		tools = append(tools, page.Field("tools").Items()...)
		// Only the lack of a cursor ends the list. But a server that writes "" for none refuses that cursor, or starts again.
		next := page.Field("nextCursor")
		if next.Kind() != value.KindString || next.AsString() == "" && hadEmptyCursor {
			s.Tools = value.List(firstOfEachName(tools)...)
			return nil
		}
		hadEmptyCursor = hadEmptyCursor || next.AsString() == ""
		params = &mcp.ListToolsParams{Cursor: cmp.Or(next.AsString(), emptyCursor)}
	}
	return errors.New("its list of tools does not end")
}

// withoutCaching keeps only the tools of a page. With its time to live, the SDK would answer the next request itself.
func withoutCaching(result json.RawMessage) json.RawMessage {
	var page struct {
		Tools json.RawMessage `json:"tools"`
	}
	_ = json.Unmarshal(result, &page) // what is no page has no tools
	trimmed, _ := json.Marshal(page)  // it was JSON
	return trimmed
}

func firstOfEachName(tools []value.Value) []value.Value {
	seen := map[string]bool{}
	return slices.DeleteFunc(tools, func(tool value.Value) bool {
		name := tool.Field("name").AsString()
		isRepeat := seen[name] || tool.IsNull()
		seen[name] = true
		return isRepeat
	})
}
