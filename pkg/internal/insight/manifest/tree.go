package manifest

import (
	"iter"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"
)

// The functions here follow aliases without limit, so they are only for trees that the converter has accepted.

func pairs(mapping *yaml.Node) iter.Seq2[*yaml.Node, *yaml.Node] {
	return func(yield func(key, value *yaml.Node) bool) {
		for i := 0; i+1 < len(mapping.Content); i += 2 {
			if !yield(mapping.Content[i], mapping.Content[i+1]) {
				return
			}
		}
	}
}

func isMerge(key *yaml.Node) bool { return key.Tag == "!!merge" && key.Value == "<<" }

func resolve(node *yaml.Node) *yaml.Node {
	if node.Kind == yaml.AliasNode {
		return node.Alias
	}
	return node
}

// child takes the first step of a field path, such as ".spec.rules[0]" or "[example.com/key]". It returns the node
// that the step leads to, or nil, with its line and the rest of the path.
func child(parent *yaml.Node, path string) (node *yaml.Node, line int, rest string) {
	parent = resolve(parent)
	if parent.Kind == yaml.SequenceNode {
		step, rest, _ := strings.Cut(strings.TrimPrefix(path, "["), "]")
		if i, err := strconv.Atoi(step); err == nil && i >= 0 && i < len(parent.Content) {
			return parent.Content[i], parent.Content[i].Line, rest
		}
		return nil, 0, ""
	}
	for key, value := range pairs(parent) {
		if isMerge(key) {
			if merged, mergedLine, mergedRest := child(value, path); merged != nil {
				node, line, rest = merged, mergedLine, mergedRest
			}
		} else if after, found := cutStep(path, key.Value); found && (node == nil || len(after) <= len(rest)) {
			node, line, rest = value, key.Line, after
		}
	}
	return node, line, rest
}

func cutStep(path, key string) (rest string, found bool) {
	if rest, found = strings.CutPrefix(path, "["+key+"]"); found {
		return rest, true
	}
	rest, found = strings.CutPrefix(path, "."+key)
	return rest, found && (rest == "" || rest[0] == '.' || rest[0] == '[')
}

// lineOf returns the line of a field or, if it is absent, of the nearest field that would hold it.
func lineOf(object *yaml.Node, path string) int {
	line := object.Line
	for node, rest := object, "."+path; rest != ""; {
		var found int
		if node, found, rest = child(node, rest); node == nil {
			break
		}
		line = found
	}
	return line
}

// nodeAt returns the node at a path, or else the nearest one that would hold it.
func nodeAt(node *yaml.Node, path string) *yaml.Node {
	for path != "" {
		next, _, rest := child(node, path)
		if next == nil {
			break
		}
		node, path = next, rest
	}
	return node
}

// written yields a node and all that is written below it. It does not follow aliases.
func written(node *yaml.Node) iter.Seq[*yaml.Node] {
	return func(yield func(*yaml.Node) bool) {
		for queue := []*yaml.Node{node}; len(queue) > 0; queue = queue[1:] {
			if !yield(queue[0]) {
				return
			}
			queue = append(queue, queue[0].Content...)
		}
	}
}
