package studio_test

import (
	"fmt"
	"math/rand/v2"
	"net/http"
	"os"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"

	"gopkg.in/yaml.v3"

	"wfc/internal/fixture"
)

// plan is a workflow as yaml.v3 alone reads it. The test changes that beside the file, with none of the studio's code.
type plan struct {
	root   object
	random *rand.Rand
}

// slot is a position in a list of steps.
type slot struct {
	owner    object
	key      string
	position int
	path     []string
}

func (s slot) steps() []any { return s.owner[s.key].([]any) }

func (s slot) insert(step any) { s.owner[s.key] = slices.Insert(s.steps(), s.position, step) }

// slots lists the positions under a step or the root, with those after the last steps if ends is 1.
func slots(owner object, path []string, ends int) (all []slot) {
	for _, key := range []string{"steps", "else"} {
		steps, isThere := owner[key].([]any)
		for i := 0; isThere && i < len(steps)+ends; i++ {
			s := slot{owner, key, i, append(slices.Clip(path), key, strconv.Itoa(i))}
			all = append(all, s)
			if i < len(steps) {
				all = append(all, slots(steps[i].(object), s.path, ends)...)
			}
		}
	}
	return all
}

func pick[T any](random *rand.Rand, from ...T) T { return from[random.IntN(len(from))] }

// change makes a random edit, and returns the operation that stands for it.
func (p plan) change() object {
	from, to := pick(p.random, slots(p.root, nil, 0)...), pick(p.random, slots(p.root, nil, 1)...)
	step := from.steps()[from.position].(object)
	isInside := len(to.path) > len(from.path) && slices.Equal(to.path[:len(from.path)], from.path)
	switch kind := p.random.IntN(5); {
	case kind == 0:
		fresh := pick(p.random, object{"tool": "t", "params": object{"a": []any{1, "{b}"}}}, object{"condition": true, "steps": []any{}}, object{"workflow": "parts/box.yaml"})
		to.insert(fresh)
		return object{"do": "insert", "path": to.path, "value": fresh}
	case kind == 1 && len(p.root["steps"].([]any)) > 1:
		from.owner[from.key] = slices.Delete(from.steps(), from.position, from.position+1)
		return object{"do": "delete", "path": from.path}
	case kind <= 3 && !isInside:
		from.steps()[from.position] = nil
		to.insert(step)
		from.owner[from.key] = slices.DeleteFunc(from.steps(), func(step any) bool { return step == nil })
		return object{"do": "move", "path": from.path, "to": to.path}
	}
	key := pick(p.random, "description", "condition", "id")
	step[key] = pick(p.random, "plain", "a: b # c", "no", "{i}", "it's \"so\"", "two\nlines", "1.0", "😀", " ")
	return object{"do": "set", "path": append(from.path, key), "value": step[key]}
}

func decode(t *testing.T, text string) (data object) {
	fixture.Check(t, yaml.Unmarshal([]byte(text), &data))
	return data
}

func TestRandomEditsGiveTheIntendedStepsAndCanBeUndone(t *testing.T) {
	savedAs := []func(string) string{
		func(text string) string { return text },
		func(text string) string { return "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n") },
		func(text string) string { return strings.TrimRight(text, "\n") },
	}
	for _, name := range []string{"table", "chest", "shed", "stool", "grid", "recess", "signpost", "chair", "kitchen"} {
		text, err := os.ReadFile("../../../workflows/" + name + ".yaml")
		fixture.Check(t, err)
		for seed := range 6 {
			t.Run(fmt.Sprint(name, seed), func(t *testing.T) {
				t.Parallel()
				editAtRandom(t, serve(t, "wf.yaml", savedAs[seed%len(savedAs)](string(text))), rand.New(rand.NewPCG(uint64(seed), 17)))
			})
		}
	}
}

func editAtRandom(t *testing.T, p *page, random *rand.Rand) {
	var history []string
	for range 15 {
		before := p.read()
		want := plan{decode(t, before), random}
		operation := want.change()
		status, body := p.edit(p.revision(), operation)
		after := p.read()
		switch {
		case status != http.StatusOK && strings.Contains(string(body), "anchor") && after == before && strings.Contains(before, ": *"):
			continue
		case status != http.StatusOK || !reflect.DeepEqual(decode(t, after), want.root):
			t.Fatalf("%v gets %s, and turns\n%s\ninto\n%s", operation, body, before, after)
		case operation["do"] != "delete" && strings.Count(after, "# ")-strings.Count(after, "b # c") != strings.Count(before, "# ")-strings.Count(before, "b # c"):
			t.Fatalf("%v changes the comments of\n%s\nto\n%s", operation, before, after)
		case strings.Contains(before, "\r") && strings.Count(after, "\r\n") != strings.Count(after, "\n"):
			t.Fatalf("%v mixes the line ends: %q", operation, after)
		}
		if after != before {
			history = append(history, before)
		}
	}
	if len(history) == 0 {
		t.Fatal("every edit was refused")
	}
	for _, want := range slices.Backward(history) {
		p.post("undo", object{})
		if p.read() != want {
			t.Fatalf("undo gives\n%s\nwant\n%s", p.read(), want)
		}
	}
}
