package openapi

import (
	"encoding/json"
	"regexp"
	"strings"
)

var (
	reference = regexp.MustCompile(`"\$ref":\s*"#/([^"]+)"`)
	// resourcePath captures a path's group, version, resource and subresource.
	resourcePath = regexp.MustCompile(`^/(?:api|apis/([^/]+))/([^/]+)/(?:namespaces/\{namespace\}/)?([^/]+)(?:/\{name\}(?:/([^/]+))?)?$`)
)

// document is an OpenAPI document of either version, split only as far as it takes to pick paths from it.
type document struct {
	Paths       section            `json:"paths"`
	Definitions section            `json:"definitions,omitempty"`
	Parameters  section            `json:"parameters,omitempty"`
	Components  map[string]section `json:"components,omitempty"`

	Swagger string `json:"swagger,omitempty"`
	OpenAPI string `json:"openapi,omitempty"`
	Info    info   `json:"info"`
}

type section map[string]json.RawMessage

type info struct {
	Title   string `json:"title"`
	Version string `json:"version"`
}

func newDocument(v2 bool) *document {
	d := &document{Paths: section{}, Info: info{Title: "fleetgate workspace", Version: "v1"}}
	if v2 {
		d.Swagger, d.Definitions, d.Parameters = "2.0", section{}, section{}
	} else {
		d.OpenAPI, d.Components = "3.0.0", map[string]section{"schemas": {}, "parameters": {}}
	}
	return d
}

// take copies the wanted paths of another document, and everything that they refer to.
func (d *document) take(encoded []byte, wanted func(group, version, resource, subresource string) bool) error {
	var from document
	if err := json.Unmarshal(encoded, &from); err != nil {
		return err
	}
	for path, item := range from.Paths {
		if parts := resourcePath.FindStringSubmatch(path); parts != nil && wanted(parts[1], parts[2], parts[3], parts[4]) {
			d.Paths[path] = item
			d.takeReferenced(&from, item)
		}
	}
	return nil
}

func (d *document) takeReferenced(from *document, referrer json.RawMessage) {
	for _, match := range reference.FindAllSubmatch(referrer, -1) {
		own, name := d.resolve(string(match[1]))
		theirs, _ := from.resolve(string(match[1]))
		if own != nil && own[name] == nil && theirs[name] != nil {
			own[name] = theirs[name]
			d.takeReferenced(from, theirs[name])
		}
	}
}

func (d *document) resolve(pointer string) (in section, name string) {
	switch first, rest, _ := strings.Cut(pointer, "/"); first {
	case "definitions":
		return d.Definitions, rest
	case "parameters":
		return d.Parameters, rest
	default:
		component, name, _ := strings.Cut(rest, "/")
		return d.Components[component], name
	}
}
