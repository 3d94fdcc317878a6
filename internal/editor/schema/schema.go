// Package schema holds the JSON Schema of a workflow file, for editors.
package schema

import _ "embed" // for JSON

// JSON is the schema, in draft-07, which every editor reads.
//
//go:embed workflow.schema.json
var JSON string
