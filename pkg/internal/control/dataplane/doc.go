// Package dataplane runs proxies in members: the classes of each GatewayConfig, and for each Gateway and IngressClass
// of those classes a Deployment, a Service and what they need.
//
// It follows each cluster's reconciler. A plan (plan.go) turns the hub's objects and the reconciler's output into two
// families of apply.Sets, classes and proxies. What is no longer planned is deleted only once nothing uses it
// (usage.go), because a deleted Service takes its load balancer and address with it.
package dataplane
