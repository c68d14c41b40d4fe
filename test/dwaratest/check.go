// Package dwaratest judges the dwara configs that tests produce.
//
// A config must pass both the validator of package dwara and a JSON Schema that was written apart from it. The schema
// is the stricter: it also refuses what dwara accepts and cannot serve, such as a wildcard host.
package dwaratest

import (
	"bytes"
	_ "embed" // for the schema
	"errors"
	"fmt"
	"sync"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"go.yaml.in/yaml/v3"

	"fleetgate.dev/fleetgate/pkg/dwara"
)

//go:embed config.schema.json
var schemaJSON []byte

var schema = sync.OnceValues(func() (*jsonschema.Schema, error) {
	const name = "urn:fleetgate:dwara-config"
	document, err := jsonschema.UnmarshalJSON(bytes.NewReader(schemaJSON))
	if err != nil {
		return nil, err
	}
	compiler := jsonschema.NewCompiler()
	if err := compiler.AddResource(name, document); err != nil {
		return nil, err
	}
	return compiler.Compile(name)
})

// T is the part of [testing.TB] that the checks use. Property tests have it too.
type T interface {
	Helper()
	Errorf(format string, args ...any)
}

// Check fails the test unless the config's file passes the schema and the validator.
func Check(t T, config *dwara.Config) {
	t.Helper()
	CheckFile(t, config.Encode())
}

// CheckFile is Check for a file's content. It returns the config, or an empty one if the file does not parse.
func CheckFile(t T, file []byte) *dwara.Config {
	t.Helper()
	config, err := dwara.Parse(file)
	if err != nil {
		t.Errorf("dwara would not parse the config: %v", err)
		return new(dwara.Config)
	}
	if err := errors.Join(config.Validate(), ValidateSchema(file)); err != nil {
		t.Errorf("the dwara config is invalid:\n%v", err)
	}
	return config
}

// ValidateSchema returns what the schema alone finds in a file's content.
func ValidateSchema(file []byte) error {
	compiled, err := schema()
	if err != nil {
		return fmt.Errorf("compile the schema: %w", err)
	}
	var document any
	if err := yaml.Unmarshal(file, &document); err != nil {
		return err
	}
	return compiled.Validate(document)
}
