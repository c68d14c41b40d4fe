// Package registry keeps one connection and one set of informers for each member of a fleet, and offers the members
// to multicluster-runtime as a Provider.
//
// A [Registry] is told of members with Set and Remove. For each it dials a [Member], waits until the routing kinds have
// synced, and only then engages it, so a member that is down, hangs or forbids a list delays no other.
//
// A Member is one connection, and the kinds that it serves never change. A new token takes effect in place. When any
// other part of the config changes, or a Gateway API CRD comes, goes or changes its versions, the Registry syncs a new
// Member, engages it under the same name, and then ends the old one's context. Key per-member state by the *Member: the
// clean-up of one then never touches its successor.
//
// An [Informer] differs from client-go's in four ways. It lists again after every interruption, since a watch from a
// version that a restored etcd never reached stays silent. It reports its failures, which make up a member's health.
// It decodes custom resources one at a time, so that one which does not fit its Go type cannot stop the rest.
// And it calls its subscribers directly, which spares a fleet thousands of goroutines and queues.
package registry
