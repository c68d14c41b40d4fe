package dwara

import (
	"reflect"
	"strings"
	"sync"
)

// field is what the struct tags say about one key of the file.
type field struct {
	key        string
	omitEmpty  bool // left out when zero or of length zero
	omitZero   bool // left out only when zero, so an empty list is written
	nonZero    bool // dwara rejects a written zero, which the Go value could not tell from an absent key
	defaultOne bool // always written, but 1 when absent
}

func (f field) required() bool { return !f.omitEmpty && !f.omitZero && !f.defaultOne }

func (f field) omitted(v reflect.Value) bool {
	if kind := v.Kind(); f.omitEmpty && (kind == reflect.Slice || kind == reflect.Map) {
		return v.Len() == 0
	}
	return (f.omitEmpty || f.omitZero) && v.IsZero()
}

var fieldsByType sync.Map

func fieldsOf(t reflect.Type) []field {
	if known, ok := fieldsByType.Load(t); ok {
		return known.([]field)
	}
	fields := make([]field, t.NumField())
	for i := range fields {
		tag := t.Field(i).Tag
		key, omit, _ := strings.Cut(tag.Get("json"), ",")
		rule := tag.Get("dwara")
		fields[i] = field{key, omit == "omitempty", omit == "omitzero", rule == "nonzero", rule == "defaultone"}
	}
	fieldsByType.Store(t, fields)
	return fields
}
