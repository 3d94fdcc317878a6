package parse

import (
	"math"
	"time"

	"wfc/internal/diag"
	"wfc/internal/lang/expr"
	"wfc/internal/lang/workflow"
	"wfc/internal/value"
)

// fields reads the keys that a call carries beside tool and params, in the
// author's order. It returns nil if there are none.
func (p *parser) fields(n *node, step *workflow.Step) *workflow.Node {
	var names []string
	var keyAt []diag.Range
	var items []*workflow.Node
	for i, key := range n.keys {
		var field *workflow.Node
		switch item := n.items[i]; {
		case p.isOwnKey(key, item, StepKeys()):
			field = p.node(item, expr.RoleField)
			if item.value.Kind() == value.KindBool {
				step.Switches = append(step.Switches, workflow.Switch{Key: key.text, On: item.value.Truth()})
			}
		case !item.isNull():
			field = p.field(key.text, item, step)
		}
		if field != nil {
			names, keyAt, items = append(names, key.text), append(keyAt, key.at), append(items, field)
		}
	}
	if step.OnFailure == workflow.Retry && n.get("max_retries") == nil {
		step.Retries = 1
	}
	if items == nil {
		return nil
	}
	return workflow.Collection(n.at, value.NewKeys(names...), keyAt, items)
}

// field returns nil for a key that calls do not carry.
func (p *parser) field(key string, n *node, step *workflow.Step) *workflow.Node {
	switch key {
	case "description":
		step.Description = n.text
		return p.textNode(n, key)
	case "id":
		step.ID = p.textNode(n, key)
		return step.ID
	case "depends_on":
		step.DependsOn = p.textListNode(n, key)
		return step.DependsOn
	case "tags":
		return p.tags(n, step)
	case "on_failure":
		step.OnFailure = p.onFailure(n)
		return workflow.Literal(n.at, value.String(string(step.OnFailure)))
	case "optional":
		step.Optional = p.boolean(n, key)
	case "disable_adaptation":
		step.DisableAdaptation = p.boolean(n, key)
	case "timeout":
		step.Timeout = max(seconds(p.number(n, key, "seconds, more than 0", n.value.Float() > 0)), 1)
	case "retry_delay":
		step.RetryDelay = seconds(p.number(n, key, "seconds, 0 or more", n.value.Float() >= 0))
	case "max_retries":
		count := n.value.Float()
		step.Retries = int(min(p.number(n, key, "a whole number, 0 or more", count >= 0 && count == math.Trunc(count)), math.MaxInt32))
	case "priority":
		p.number(n, key, "a number", true)
	default:
		return nil
	}
	return workflow.Literal(n.at, p.data(n))
}

func (p *parser) tags(n *node, step *workflow.Step) *workflow.Node {
	tags := p.textListNode(n, "tags")
	for _, tag := range tags.Written().Items() {
		step.Tags = append(step.Tags, tag.AsString())
	}
	if hasPlaceholder(tags) {
		p.extension(n.at, "a placeholder in tags")
	}
	return tags
}

func (p *parser) onFailure(n *node) workflow.OnFailure {
	switch n.text {
	case "fail", "skip", "retry":
		return workflow.OnFailure(n.text)
	case "abort":
		p.extension(n.at, "on_failure: abort")
	case "continue":
		p.extension(n.at, "on_failure: continue")
		return workflow.Skip
	default:
		p.errorf(diag.BadValue, n.at, "on_failure must be fail, skip or retry, not %s", n.describe())
	}
	return workflow.Fail
}

func (p *parser) boolean(n *node, key string) bool {
	if n.value.Kind() != value.KindBool {
		p.errorf(diag.BadValue, n.at, "%s must be true or false, not %s", key, n.describe())
	}
	return n.value.Truth()
}

func (p *parser) number(n *node, key, wanted string, fits bool) float64 {
	if !n.value.IsNumber() || !fits {
		p.errorf(diag.BadValue, n.at, "%s must be %s, not %s", key, wanted, n.describe())
		return 0
	}
	return n.value.Float()
}

func seconds(count float64) time.Duration {
	const century = 100 * 365 * 24 * 3600 // near the most that a Duration holds
	return time.Duration(min(count, century) * float64(time.Second))
}
