//go:build bench && unix

package main

import (
	"encoding/json"
	"fmt"
	"math"
	"os"
)

func compareFiles(a, b string) error {
	var documents [2]any
	for i, path := range []string{a, b} {
		data, err := os.ReadFile(path)
		if err != nil {
			return err
		}
		if err := json.Unmarshal(data, &documents[i]); err != nil {
			return err
		}
	}
	if volume, isVolume := documents[1].(float64); isVolume { // the first is then a preview of one object
		object := documents[0].(map[string]any)["objects"].([]any)[0]
		return compare(object.(map[string]any)["volume"], volume)
	}
	return compare(documents[0], documents[1])
}

// compare lets numbers differ by 1e-9, since CUE calculates in decimal.
func compare(a, b any) error {
	switch a := a.(type) {
	case float64:
		if b, ok := b.(float64); ok && math.Abs(a-b) <= 1e-9 {
			return nil
		}
	case []any:
		if b, ok := b.([]any); ok && len(a) == len(b) {
			for i := range a {
				if err := compare(a[i], b[i]); err != nil {
					return fmt.Errorf("[%d]%w", i, err)
				}
			}
			return nil
		}
	case map[string]any:
		if b, ok := b.(map[string]any); ok && len(a) == len(b) {
			for key := range a {
				if err := compare(a[key], b[key]); err != nil {
					return fmt.Errorf(".%s%w", key, err)
				}
			}
			return nil
		}
	default:
		if a == b {
			return nil
		}
	}
	return fmt.Errorf(": %.80v is not %.80v", fmt.Sprint(a), fmt.Sprint(b))
}
