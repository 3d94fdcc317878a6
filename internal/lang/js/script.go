package js

import (
	"slices"
	"strings"
	"sync/atomic"

	"wfc/internal/diag"
	"wfc/internal/lang/expr"
	"wfc/internal/value"
)

// The host holds no variables. A request brings those that the script is expected
// to read; if it reads another, the host stops and asks, and the script is run
// again. Scripts change nothing, so that is safe. What a script read last time is
// the expectation, so one round trip is the rule.

// maxExpected keeps a script that reads another name each time from dragging all along.
const maxExpected = 32

type script struct {
	source   *diag.Text
	path     []string // the words of a script that is only a.b.c
	expected atomic.Pointer[[]name]
}

func newScript(source *diag.Text) *script {
	s := &script{source: source, path: strings.Split(source.Value, ".")}
	if slices.ContainsFunc(s.path, func(word string) bool { return !expr.IsName(word) }) {
		s.path = nil
	}
	return s
}

// mentions lists each word of the source that may be a name.
func (s *script) mentions() []expr.Read {
	var reads []expr.Read
	source := s.source.Value
	for at := 0; at < len(source); at++ {
		word := expr.LeadingName(source[at:])
		if word == "" {
			continue
		}
		read := expr.Read{Span: expr.Span{Text: s.source, Start: at, End: at + len(word)}, Name: word, Certainty: expr.Possible}
		if after, dotted := strings.CutPrefix(source[read.End:], "."); dotted {
			read.Member = expr.LeadingName(after)
		}
		if at == 0 || source[at-1] != '.' || strings.HasSuffix(source[:at], "...") {
			reads = append(reads, read)
		}
		at = read.End - 1
	}
	return reads
}

// evaluation is where a script is run.
type evaluation struct {
	engine        *Engine
	machine       *expr.Machine
	names         expr.Names
	view          expr.View
	expectsMisses bool // the file has the key "missing"
}

func (e evaluation) run(s *script, wanted conversion) (value.Value, outcome, *diag.Diagnostic) {
	if v, ok := e.follow(s.path, wanted); ok {
		return v, finished, nil
	}
	job := job{source: s.source.Value, wanted: wanted, seed: e.machine.NextSeed()}
	var asked []name
	if expected := s.expected.Load(); expected != nil {
		asked = slices.Clip(*expected)
	}
	for _, n := range asked {
		if variable, diagnostic := e.resolve(n); diagnostic == nil {
			job.variables = append(job.variables, variable)
		}
	}
	for round := 0; ; round++ {
		answer, diagnostic := e.engine.run(&job)
		if diagnostic != nil {
			return value.Value{}, failed, diagnostic
		}
		if answer.Outcome != needsName {
			if round > 0 {
				s.expected.Store(new(asked[max(len(asked)-maxExpected, 0):]))
			}
			return e.interpret(s, answer)
		}
		if round > maxExpected && answer.Name.Prefix != "" {
			answer.Name.Word = everything
		}
		variable, diagnostic := e.resolve(answer.Name)
		if diagnostic != nil {
			return value.Value{}, failed, diagnostic
		}
		job.variables, asked = append(job.variables, variable), append(asked, answer.Name)
	}
}

// follow answers a script that only names a value, such as {{ loop.item.name }}, without the host.
func (e evaluation) follow(path []string, wanted conversion) (value.Value, bool) {
	if path == nil {
		return value.Value{}, false
	}
	variable, diagnostic := e.machine.Find(e.names, "", path[0], e.view)
	keys := path[1:]
	if variable == nil && diagnostic == nil && len(keys) > 0 && expr.IsPrefix(path[0]) {
		variable, _ = e.machine.Find(e.names, path[0], keys[0], e.view)
		keys = keys[1:]
	}
	if variable == nil {
		return value.Value{}, false
	}
	v := variable.Value
	for _, key := range keys {
		var found bool
		if v, found = v.Get(key); !found {
			return v, false
		}
	}
	switch wanted {
	case asTruth:
		return value.Bool(v.Truth() || v.IsCollection()), true
	case asText:
		return value.String(v.PythonString()), v.Kind() == value.KindString || v.Kind() == value.KindInt
	}
	return v, true
}

func (e evaluation) resolve(n name) (variable, *diag.Diagnostic) {
	if n.Word == everything {
		all, diagnostic := e.machine.Gather(e.names, n.Prefix, e.view)
		return variable{name: n, value: all, known: true}, diagnostic
	}
	found, diagnostic := e.machine.Find(e.names, n.Prefix, n.Word, e.view)
	if found == nil {
		return variable{name: n}, diagnostic
	}
	return variable{name: n, value: found.Value, known: true}, nil
}

// warnOfMiss reports inputs.typo in a script that does not look prepared for it. JavaScript
// gives undefined, which a comparison turns into false without a word.
func (e evaluation) warnOfMiss(s *script, missed name) {
	isGuard := func(guard string) bool { return strings.Contains(s.source.Value, guard) }
	if missed.Prefix == "" || expr.IsOpenPrefix(missed.Prefix) || e.expectsMisses ||
		slices.ContainsFunc([]string{"??", "?.", "||", "typeof", "undefined", "null"}, isGuard) {
		return
	}
	for _, read := range s.mentions() {
		if read.Name == missed.Prefix && read.Member == missed.Word {
			read.End += len("." + read.Member)
			warning := expr.Unknown(e.names, missed.Prefix, missed.Word).Place(read.Range())
			warning.Severity = diag.Warning
			e.machine.Warn(warning.Notef("it counts as undefined here; if that is meant, say so with ??"))
		}
	}
}

func (e evaluation) interpret(s *script, answer *response) (value.Value, outcome, *diag.Diagnostic) {
	var diagnostic *diag.Diagnostic
	switch answer.Outcome {
	case finished:
		e.warnOfMiss(s, answer.Name)
		v, _ := decode(answer.Result)
		return v, finished, nil
	case unknownName:
		diagnostic = expr.Unknown(e.names, "", answer.Name.Word)
		reads := s.mentions()
		if i := slices.IndexFunc(reads, func(r expr.Read) bool { return r.Name == answer.Name.Word }); i >= 0 {
			diagnostic.Place(reads[i].Range())
		}
		return value.Value{}, unknownName, diagnostic
	case undefined:
		diagnostic = diag.Errorf(diag.Script, diag.Range{}, "the result is undefined")
	case tooLarge:
		diagnostic = diag.Errorf(diag.Limit, diag.Range{}, "%s", answer.Text)
	default:
		diagnostic = diag.Errorf(diag.Script, diag.Range{}, "%s", answer.Text)
	}
	if missed := answer.Name; missed.Prefix != "" {
		diagnostic.Notef("%s. has no %q", missed.Prefix, missed.Word).Suggest(missed.Word, func() []string { return e.names.Visible(missed.Prefix) })
		diagnostic.Absent = expr.IsOpenPrefix(missed.Prefix)
	}
	says := func(words string) bool { return strings.Contains(answer.Text, words) }
	// goja gives no reason when sort meets a frozen array.
	if answer.Text == "TypeError" || slices.ContainsFunc([]string{"read only", "dynamic object", "not extensible"}, says) {
		diagnostic.Notef("scripts cannot change parameters or state; work on a copy, as in [...list].sort()")
	}
	return value.Value{}, answer.Outcome, diagnostic
}
