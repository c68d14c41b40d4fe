// Package support is the one table of what dwara can and cannot do. Refusals, notes in status, a GatewayClass's
// supportedFeatures and the table in docs/features.md all come from it.
package support

import (
	"slices"

	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"

	"fleetgate.dev/fleetgate/pkg/reconciler/internal/table"
)

//go:generate go run ./gendocs ../../../../docs/features.md

// Verdict says what becomes of a feature.
type Verdict string

// The verdicts.
const (
	Served       Verdict = "served"
	Approximated Verdict = "approximated"
	Refused      Verdict = "refused"
)

// Feature is one row of the table.
type Feature struct {
	Subject           string
	Direct, FrontDoor Verdict
	// Limit says what falls short, and the way out if there is one.
	Limit string
	// Claims are the Gateway API's names for the feature, if its conformance tests pass behind the front door.
	Claims []gatewayv1.FeatureName
}

// Verdict returns what becomes of the feature in a mode.
func (f *Feature) Verdict(frontDoor bool) Verdict {
	if frontDoor {
		return f.FrontDoor
	}
	return f.Direct
}

// Refusal returns why a mode refuses the feature, or nil.
func (f *Feature) Refusal(frontDoor bool) *table.Problem {
	if f.Verdict(frontDoor) != Refused {
		return nil
	}
	return &table.Problem{Reason: string(gatewayv1.RouteReasonUnsupportedValue), Message: f.Limit}
}

// Note returns how a mode departs from the feature, or nil.
func (f *Feature) Note(frontDoor bool) *table.Problem {
	if f.Verdict(frontDoor) != Approximated {
		return nil
	}
	return &table.Problem{Reason: "DwaraLimit", Message: f.Limit}
}

var rows []*Feature

func row(subject string, direct, frontDoor Verdict, limit string, claims ...gatewayv1.FeatureName) *Feature {
	feature := &Feature{Subject: subject, Direct: direct, FrontDoor: frontDoor, Limit: limit, Claims: claims}
	rows = append(rows, feature)
	return feature
}

// All returns the rows in the order of their declaration.
func All() []*Feature { return slices.Clone(rows) }

// Claims returns a GatewayClass's supportedFeatures. Direct mode claims none: it cannot pass the core tests.
func Claims(frontDoor bool) []gatewayv1.SupportedFeature {
	if !frontDoor {
		return nil
	}
	var names []gatewayv1.FeatureName
	for _, feature := range rows {
		names = append(names, feature.Claims...)
	}
	slices.Sort(names)
	claims := make([]gatewayv1.SupportedFeature, len(names))
	for i, name := range names {
		claims[i].Name = name
	}
	return claims
}
