// Package differential holds one test. It generates clusters and requests, and compares what dwara's lookup does
// with the rendered config against a reference router that follows the Gateway API and Ingress specifications. The
// reference imports nothing of fleetgate.
//
// The test is seeded and takes seconds. To search for longer, and elsewhere:
//
//	go test ./pkg/internal/insight/differential -timeout 0 -rapid.checks 100000 -rapid.seed 0
package differential
