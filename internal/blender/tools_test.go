package blender_test

import (
	"slices"
	"testing"

	"wfc/internal/blender"
)

func TestEachOfTheServersToolsHasOneRow(t *testing.T) {
	names := slices.Sorted(slices.Values(blender.ToolNames()))
	if count := len(names); count != 187 || len(slices.Compact(names)) != count {
		t.Errorf("there are %d rows for %d tools", count, len(slices.Compact(names)))
	}
}
