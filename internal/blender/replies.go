package blender

import (
	"regexp"
	"strconv"
	"strings"

	"wfc/internal/value"
)

// These find a name in a reply. Most replies put it between quotes without escaping it, as in
// Created Cube named 'Ann's leg'. Some print it as a string of Python or JSON, which the group "literal" takes.
const (
	primitiveReply = `Created \S+ named '(.*)'$`
	materialReply  = `Created material '(.*)'$`
	renameReply    = `Renamed '{old_name}' to '(.*)'(?: \(suffix added due to name collision\))?$`
	createdReply   = `Created [\w ]+ '(.*?)' (?:with content "|at [\[(]|fitted to '|with \d+ vertices)`
	convertedReply = `' to mesh '(.*)' \((?:original preserved|\d+ vertices, \d+ faces)\)$`
	imageReply     = `imported image as plane '(.*?)' from '`
	copyReply      = `'new_object': ` + stringLiteral + `, 'location': \[[^\]]*\]\}$`
	helperReply    = `"payload":\{"object_name":` + stringLiteral
	cutterReply    = `"objects_created":\[` + stringLiteral

	stringLiteral = `(?P<literal>'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*")`
)

// nameIn returns the name that a call's result reports for its new object or material, or "".
func (t *Tool) nameIn(params, result value.Value) string {
	if t.reply == "" {
		return ""
	}
	text := unwrap(result).AsString()
	if text == "" {
		text = string(value.AppendJSON(nil, unwrap(result)))
	}
	oldName := regexp.QuoteMeta(strings.ToValidUTF8(params.Field("old_name").AsString(), "\uFFFD"))
	pattern, err := regexp.Compile("(?s)" + strings.Replace(t.reply, "{old_name}", oldName, 1))
	if err != nil { // the old name is too long to be an object's
		return ""
	}
	switch match := pattern.FindStringSubmatch(text); {
	case match == nil:
		return ""
	case pattern.SubexpIndex("literal") > 0:
		return unquote(match[1])
	default:
		return match[1]
	}
}

// unquote reads a string of Python or JSON, in either kind of quotes. It returns "" for an escape that it does not know.
func unquote(literal string) string {
	var text strings.Builder
	for rest := literal[1 : len(literal)-1]; rest != ""; {
		r, _, tail, err := strconv.UnquoteChar(rest, literal[0])
		if err != nil {
			return ""
		}
		text.WriteRune(r)
		rest = tail
	}
	return text.String()
}
