// Package release runs the programs that users get, outside the checkout. Its tests have the build tag release, because
// a static build shares nothing with the others and takes minutes; make test-release runs them.
package release
