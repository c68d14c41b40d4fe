// Package membership makes a cluster a member of a hub and undoes that, and keeps the credential between the two alive.
//
// Every step of Join and Leave can be repeated, and they come in an order in which a second run finishes a first.
package membership

const (
	// MemberLabel marks, with the member's name, a Secret on the hub that Join made.
	MemberLabel = "fleetgate.dev/member"
	// InventoryLabel marks, with the inventory's kind, a MemberCluster that follows an inventory, and its Secret.
	InventoryLabel = "fleetgate.dev/source"

	// accessLabel marks the objects that Join makes in a member.
	accessLabel = "fleetgate.dev/access"
	// clusterIDAnnotation lets Join and Leave recognise a cluster that serve has not yet seen.
	clusterIDAnnotation = "fleetgate.dev/cluster-id"
	// defaultServerAnnotation, on the hub's Secret, holds the address if Join took it from the caller's kubeconfig. It is
	// empty if the address was given.
	defaultServerAnnotation = "fleetgate.dev/default-server"
	// leavingAnnotation, on the hub's Secret, says that Leave has only the access left to revoke.
	leavingAnnotation = "fleetgate.dev/leaving"

	fieldManager = "fleetgate-join"
)
