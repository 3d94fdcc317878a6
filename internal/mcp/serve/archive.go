package serve

import (
	"context"
	"fmt"
	"sync"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// archive offers the whole of the last answers that were cut short, as resources.
type archive struct {
	sdk *mcp.Server

	mutex sync.Mutex
	count int
	kept  []*mcp.Resource // oldest first
	bytes int64
}

// keep adds an answer of a tool, in JSON, and drops the oldest ones.
func (a *archive) keep(tool string, content []byte) *mcp.ResourceLink {
	const mostAnswers, mostBytes, mimeType = 8, 64 << 20, "application/json"
	a.mutex.Lock()
	defer a.mutex.Unlock()
	a.count++
	name := fmt.Sprintf("%s-%d.json", tool, a.count)
	resource := &mcp.Resource{URI: "wfc://answers/" + name, Name: name, MIMEType: mimeType, Size: int64(len(content))}
	a.sdk.AddResource(resource, func(context.Context, *mcp.ReadResourceRequest) (*mcp.ReadResourceResult, error) {
		return &mcp.ReadResourceResult{Contents: []*mcp.ResourceContents{{URI: resource.URI, MIMEType: mimeType, Text: string(content)}}}, nil
	})
	a.kept, a.bytes = append(a.kept, resource), a.bytes+resource.Size
	for len(a.kept) > mostAnswers || len(a.kept) > 1 && a.bytes > mostBytes {
		a.sdk.RemoveResources(a.kept[0].URI)
		a.kept, a.bytes = a.kept[1:], a.bytes-a.kept[0].Size
	}
	return &mcp.ResourceLink{URI: resource.URI, Name: name, MIMEType: mimeType, Size: &resource.Size}
}
