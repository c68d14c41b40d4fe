// Package journey uses fleetgate on kind clusters as a platform team does, by the commands of the docs. Its tests have
// the build tag kind; make journey and make e2e-kind run them.
package journey
