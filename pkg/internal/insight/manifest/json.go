package manifest

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"go.yaml.in/yaml/v3"
)

// isJSON reports whether text is JSON objects, one after another. YAML cannot read those, nor all of JSON's escapes.
func isJSON(text []byte) bool {
	if !bytes.HasPrefix(bytes.TrimSpace(text), []byte("{")) {
		return false
	}
	for decoder := json.NewDecoder(bytes.NewReader(text)); ; {
		if err := decoder.Decode(&struct{}{}); err != nil {
			return errors.Is(err, io.EOF)
		}
	}
}

// jsonParser builds from valid JSON the trees that the YAML parser would.
type jsonParser struct {
	decoder *json.Decoder
	text    []byte
	// line is the one that holds the byte at offset.
	offset int64
	line   int
}

func jsonDocuments(text []byte) func() (*yaml.Node, error) {
	parser := &jsonParser{decoder: json.NewDecoder(bytes.NewReader(text)), text: text, line: 1}
	parser.decoder.UseNumber()
	return parser.next
}

func (p *jsonParser) next() (*yaml.Node, error) {
	token, err := p.decoder.Token()
	if err != nil {
		return nil, err
	}
	end := p.decoder.InputOffset()
	p.line += bytes.Count(p.text[p.offset:end], []byte("\n"))
	p.offset = end

	node := &yaml.Node{Kind: yaml.ScalarNode, Line: p.line}
	switch token := token.(type) {
	case json.Delim:
		node.Kind = yaml.SequenceNode
		if token == '{' {
			node.Kind = yaml.MappingNode
		}
		return node, p.fill(node)
	case string:
		node.Value, node.Tag, node.Style = token, "!!str", yaml.DoubleQuotedStyle
	case nil:
		node.Value = "null"
	default:
		node.Value = fmt.Sprint(token)
	}
	return node, nil
}

func (p *jsonParser) fill(parent *yaml.Node) error {
	for p.decoder.More() {
		child, err := p.next()
		if err != nil {
			return err
		}
		parent.Content = append(parent.Content, child)
	}
	_, err := p.decoder.Token()
	return err
}
