// Package fanin turns the objects of many clusters into published bundles and status.
//
// A component is one proxy of one cluster. A ComponentReconciler serves a cluster for as long as a call of Lead lasts,
// and shares nothing between clusters but a queue. Watches only note what changed and put the cluster in that queue,
// so a burst becomes one pass without any wait. A pass has a deadline and three steps:
//
//	PreReconcile        feed the changes to the cluster's reconciler, and fetch the Secrets that it refers to
//	Reconcile           publish the bundles that differ, then release the status that describes them
//	ReconcileDeletion   remove the bundles of proxies that are gone
//
// Each proxy's writes and each fetch run beside the passes, with a backoff of their own, so one that fails or hangs
// delays no other.
//
// Unknown is not empty: a Gateway is not published while it admits a kind of route that has never been listed, and a
// Secret that cannot be fetched is refused by name, not taken for missing.
package fanin
