// Package status brings the reconciler's verdicts into the status of a cluster's objects.
//
// A Merger is pure: it works out what an object should look like, and changes only what is fleetgate's. On routes and
// policies, that is the entries under our controller name. On a Gateway, ListenerSet or Ingress it is the whole
// status, but only while the object is ours. Once it is not, managedFields tell whether the status is still the one
// that we left, so it is taken back even if the object moved while fleetgate was stopped.
//
// A Writer does the same against an API server, from a queue of its own, so that a backlog delays no publication.
package status
