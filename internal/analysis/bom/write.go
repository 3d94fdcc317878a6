package bom

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"text/tabwriter"

	"wfc/internal/blender"
	"wfc/internal/diag"
	"wfc/internal/unit"
	"wfc/internal/value"
)

// Text returns a table for a terminal. It names only the first few parts of a row.
func Text(rows []Row, u unit.Unit) []byte {
	if rows == nil {
		return []byte("the calls build no parts\n")
	}
	var out bytes.Buffer
	table, parts := tabwriter.NewWriter(&out, 0, 0, 2, ' ', 0), 0
	fmt.Fprintf(table, "count\tsize in %s\tmaterial\tnames\n", u)
	for _, row := range rows {
		parts += len(row.Names)
		fmt.Fprintf(table, "%d\t%s\t%s\t%s\n", len(row.Names), blender.FormatSize(row.Size, u), diag.Cell(row.Material), diag.Cell(fewNames(row.labels())))
	}
	table.Flush()
	return fmt.Appendf(out.Bytes(), "\n%s of %s\n", diag.Count(parts, "part"), diag.Count(len(rows), "kind"))
}

// labels has each of a row's names once, as in "Leg (4)" if several parts have it.
func (r Row) labels() (labels []string) {
	counts := map[string]int{}
	for _, name := range r.Names {
		if counts[name]++; counts[name] == 1 {
			labels = append(labels, name)
		}
	}
	for i, name := range labels {
		if counts[name] > 1 {
			labels[i] = fmt.Sprintf("%s (%d)", name, counts[name])
		}
	}
	return labels
}

func fewNames(names []string) string {
	const shown = 3
	if len(names) <= shown+1 {
		return strings.Join(names, ", ")
	}
	return fmt.Sprintf("%s and %d more", strings.Join(names[:shown], ", "), len(names)-shown)
}

// Markdown returns a table with all the names.
func Markdown(rows []Row, u unit.Unit) []byte {
	out := fmt.Appendf(nil, "| count | size in %s | material | names |\n|--:|---|---|---|\n", u)
	for _, row := range rows {
		out = fmt.Appendf(out, "| %d | %s | %s | %s |\n",
			len(row.Names), blender.FormatSize(row.Size, u), cell(row.Material), cell(strings.Join(row.labels(), ", ")))
	}
	return out
}

func cell(text string) string { return strings.ReplaceAll(diag.CodeSpan(text), "|", `\|`) }

// CSV returns the rows for a spreadsheet, with a column for each side.
func CSV(rows []Row, u unit.Unit) ([]byte, error) {
	records := [][]string{{"count", "length_" + string(u), "width_" + string(u), "thickness_" + string(u), "material", "names"}}
	needsApostrophe := regexp.MustCompile(notText)
	asText := func(cell string) string {
		if needsApostrophe.MatchString(cell) {
			return "'" + cell
		}
		return cell
	}
	for _, row := range rows {
		record := []string{strconv.Itoa(len(row.Names))}
		for _, side := range row.Size {
			record = append(record, blender.FormatIn(side, u))
		}
		records = append(records, append(record, asText(row.Material), asText(strings.Join(row.labels(), ", "))))
	}
	var out bytes.Buffer
	err := csv.NewWriter(&out).WriteAll(records)
	return out.Bytes(), err
}

// notText matches a cell that a spreadsheet would trim, or take for a formula, a number, a truth value or a date.
const notText = `(?i)^[\s=+\-@.'\d]|\s$|^(true|false)$|^(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*[ ./-]*\d[\d ,./-]*$`

// JSON returns the form that scripts rely on, in metres, with one row on each line.
func JSON(rows []Row) []byte {
	out := []byte("{\n  \"version\": 1,\n  \"parts\": [")
	for i, row := range rows {
		var material value.Value
		if row.Material != "" {
			material = value.String(row.Material)
		}
		entry := new(value.MapBuilder).Add("count", value.Int(int64(len(row.Names)))).Add("size", blender.PointValue(row.Size, 0)).
			Add("material", material).Add("names", value.Strings(row.Names))
		after := ","
		if i == len(rows)-1 {
			after = "\n  "
		}
		out = append(value.AppendJSON(append(out, "\n    "...), entry.Map()), after...)
	}
	return append(out, "]\n}\n"...)
}
