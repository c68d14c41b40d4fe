package dwara

import (
	"reflect"
	"slices"
	"strconv"
	"strings"
)

// Encode returns the config as YAML. Equal configs give equal bytes. It does not validate.
//
// Every string is quoted, so no YAML reader can take one for a number or a boolean. The YAML libraries offer that only
// through a tree of nodes, which is too slow for a file that is rewritten on every endpoint change.
func (c *Config) Encode() []byte {
	e := encoder{out: make([]byte, 0, 1024+384*len(c.Routes)+256*len(c.Upstreams))}
	if !e.object(reflect.ValueOf(c).Elem(), 0, true) {
		e.write("{}")
	}
	return append(e.out, '\n')
}

type encoder struct{ out []byte }

func (e *encoder) write(text string) { e.out = append(e.out, text...) }

func (e *encoder) newLine(depth int) {
	e.write("\n")
	for range depth {
		e.write("  ")
	}
}

// object writes a struct's keys, the first on the current line if inline, and reports whether there were any.
func (e *encoder) object(v reflect.Value, depth int, inline bool) (written bool) {
	for i, f := range fieldsOf(v.Type()) {
		value := v.Field(i)
		if f.omitted(value) {
			continue
		}
		if written || !inline {
			e.newLine(depth)
		}
		e.write(f.key)
		e.write(":")
		e.value(value, depth+1)
		written = true
	}
	return written
}

// value writes what follows a key's colon.
func (e *encoder) value(v reflect.Value, depth int) {
	v = reflect.Indirect(v)
	switch {
	case v.Kind() == reflect.Struct:
		if !e.object(v, depth, false) {
			e.write(" {}")
		}
	case v.Kind() == reflect.Map:
		e.stringMap(v.Interface().(map[string]string), depth)
	case v.Kind() == reflect.Slice && v.Len() > 0 && v.Type().Elem().Kind() == reflect.Struct:
		for i := range v.Len() {
			e.newLine(depth)
			e.write("- ")
			e.object(v.Index(i), depth+1, true)
		}
	default:
		e.write(" ")
		e.flow(v)
	}
}

// maxSimpleKey is the longest key that YAML allows without the "?" indicator.
const maxSimpleKey = 1024

func (e *encoder) stringMap(m map[string]string, depth int) {
	for _, key := range sortedKeys(m) {
		e.newLine(depth)
		start := len(e.out)
		e.quote(key)
		if len(e.out)-start >= maxSimpleKey {
			e.out = slices.Insert(e.out, start, '?', ' ')
			e.newLine(depth)
		}
		e.write(": ")
		e.quote(m[key])
	}
}

// flow writes a scalar, or a list of scalars on one line.
func (e *encoder) flow(v reflect.Value) {
	switch v.Kind() {
	case reflect.String:
		e.quote(v.String())
	case reflect.Bool:
		e.out = strconv.AppendBool(e.out, v.Bool())
	case reflect.Int:
		e.out = strconv.AppendInt(e.out, v.Int(), 10)
	case reflect.Float64:
		e.out = strconv.AppendFloat(e.out, v.Float(), 'f', -1, 64)
	case reflect.Slice:
		e.write("[")
		for i := range v.Len() {
			if i > 0 {
				e.write(", ")
			}
			e.flow(v.Index(i))
		}
		e.write("]")
	}
}

// quote writes a double-quoted scalar. For valid UTF-8, Go's escapes mean the same in YAML.
func (e *encoder) quote(text string) {
	if !isPrintableASCII(text) || strings.ContainsAny(text, `"\`) {
		e.out = strconv.AppendQuoteToASCII(e.out, strings.ToValidUTF8(text, "\uFFFD"))
		return
	}
	e.write(`"`)
	e.write(text)
	e.write(`"`)
}

func sortedKeys(m map[string]string) []string {
	keys := make([]string, 0, len(m))
	for key := range m {
		keys = append(keys, key)
	}
	slices.Sort(keys)
	return keys
}
