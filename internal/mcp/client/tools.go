package client

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"wfc/internal/value"
)

const listMethod = "tools/list"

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
		// By the specification, only a missing nextCursor ends the list, so "" is followed once. Some servers send "" on the last page,
		// and then reject that cursor or return the first page again. A second "" therefore ends the list, and duplicates are dropped.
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

func firstOfEachName(tools []value.Value) []value.Value {
	seen := map[string]bool{}
	return slices.DeleteFunc(tools, func(tool value.Value) bool {
		name := tool.Field("name").AsString()
		isRepeat := seen[name] || tool.IsNull()
		seen[name] = true
		return isRepeat
	})
}

// Lists reports whether Tools has one of some name.
func (s *Server) Lists(name string) bool {
	return slices.ContainsFunc(s.Tools.Items(), func(tool value.Value) bool { return tool.Field("name").AsString() == name })
}
