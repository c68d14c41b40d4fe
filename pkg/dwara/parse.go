package dwara

import (
	"errors"
	"fmt"
	"reflect"
	"slices"

	"go.yaml.in/yaml/v3"
)

// Parse reads a config file as strictly as dwara does: an unknown, repeated or missing key and a wrong type are errors.
// So are the keys that dwara has and this package lacks, and YAML aliases. [Config.Validate] has the remaining rules.
func Parse(data []byte) (*Config, error) {
	var document yaml.Node
	if err := yaml.Unmarshal(data, &document); err != nil {
		return nil, err
	}
	if len(document.Content) == 0 {
		return nil, errors.New("the config is empty")
	}
	config := new(Config)
	if err := decode(document.Content[0], "config", reflect.ValueOf(config).Elem()); err != nil {
		return nil, err
	}
	return config, nil
}

var tagsByKind = map[reflect.Kind][]string{
	reflect.Struct:  {"!!map"},
	reflect.Map:     {"!!map"},
	reflect.Slice:   {"!!seq"},
	reflect.String:  {"!!str"},
	reflect.Bool:    {"!!bool"},
	reflect.Int:     {"!!int"},
	reflect.Float64: {"!!float", "!!int"},
}

func decode(node *yaml.Node, key string, v reflect.Value) error {
	if v.Kind() == reflect.Pointer {
		v.Set(reflect.New(v.Type().Elem()))
		v = v.Elem()
	}
	if node.Kind == yaml.AliasNode {
		return errorAt(node, "%s: aliases are not supported", key)
	}
	if tags := tagsByKind[v.Kind()]; !slices.Contains(tags, node.ShortTag()) {
		return errorAt(node, "%s: want %s, have %s", key, tags[0], node.ShortTag())
	}
	switch v.Kind() {
	case reflect.Struct:
		return decodeObject(node, key, v)
	case reflect.Slice:
		v.Set(reflect.MakeSlice(v.Type(), len(node.Content), len(node.Content)))
		for i, item := range node.Content {
			if err := decode(item, key, v.Index(i)); err != nil {
				return err
			}
		}
		return nil
	case reflect.String:
		v.SetString(node.Value)
		return nil
	default:
		return node.Decode(v.Addr().Interface())
	}
}

func decodeObject(node *yaml.Node, key string, v reflect.Value) error {
	fields := fieldsOf(v.Type())
	seen := make([]bool, len(fields))
	for pair := range slices.Chunk(node.Content, 2) {
		name, value := pair[0], pair[1]
		i := slices.IndexFunc(fields, func(f field) bool { return f.key == name.Value })
		if i < 0 {
			return errorAt(name, "%s: unknown key %q", key, name.Value)
		}
		if seen[i] {
			return errorAt(name, "%s: repeated key %q", key, name.Value)
		}
		seen[i] = true
		if err := decode(value, name.Value, v.Field(i)); err != nil {
			return err
		}
		if fields[i].nonZero && v.Field(i).IsZero() {
			return errorAt(value, "%s: must not be zero or empty", name.Value)
		}
	}
	for i, f := range fields {
		if !seen[i] && f.required() {
			return errorAt(node, "%s: missing key %q", key, f.key)
		}
		if !seen[i] && f.defaultOne {
			v.Field(i).SetInt(1)
		}
	}
	return nil
}

func errorAt(node *yaml.Node, format string, args ...any) error {
	return fmt.Errorf("line %d: %s", node.Line, fmt.Sprintf(format, args...))
}
