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
// Unknown is not empty: until all of a cluster's inputs have been read once, nothing is published, removed or written.
package fanin
