package manifest

import (
	"bytes"
	"errors"
	"io"
	"iter"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// documents yields the documents of a file, up to its first syntax error.
func documents(data []byte) iter.Seq2[*yaml.Node, error] {
	return func(yield func(*yaml.Node, error) bool) {
		text, err := decodeText(data)
		if err != nil {
			yield(nil, err)
			return
		}
		next := yamlDocuments(text)
		if isJSON(text) {
			next = jsonDocuments(text)
		}
		for {
			document, err := next()
			if errors.Is(err, io.EOF) || !yield(document, err) || err != nil {
				return
			}
		}
	}
}

func decodeText(data []byte) ([]byte, error) {
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil {
		return nil, err
	}
	number := 0
	for line := range bytes.Lines(text) {
		number++
		if !utf8.Valid(line) || bytes.IndexByte(line, 0) >= 0 {
			return nil, errorAt(number, "not text in UTF-8, or in UTF-16 with a byte order mark; save the file as UTF-8")
		}
		if i := bytes.IndexFunc(line, func(r rune) bool { return r < ' ' && r != '\t' && r != '\r' && r != '\n' }); i >= 0 {
			return nil, errorAt(number, "the control character %q is not allowed", line[i])
		}
	}
	return text, nil
}

func yamlDocuments(text []byte) func() (*yaml.Node, error) {
	decoder := yaml.NewDecoder(bytes.NewReader(text))
	return func() (*yaml.Node, error) {
		var document yaml.Node
		if err := decoder.Decode(&document); err != nil {
			return nil, syntaxError(err)
		}
		return document.Content[0], nil
	}
}

// The parser gives the line only as part of its message.
var yamlMessage = regexp.MustCompile(`(?s)^yaml: (?:line (\d+): )?(.*)`)

func syntaxError(err error) error {
	parts := yamlMessage.FindStringSubmatch(err.Error())
	if parts == nil {
		return err
	}
	line, _ := strconv.Atoi(parts[1])
	// It leaves the line out if that is the first, and for the two faults that it has no line for.
	if line == 0 && !strings.HasPrefix(parts[2], "unknown anchor") && !strings.HasPrefix(parts[2], "control characters") {
		line = 1
	}
	if strings.HasPrefix(parts[2], "exceeded max depth") {
		return tooDeep(line)
	}
	return errorAt(line, "invalid YAML: %s", parts[2])
}
