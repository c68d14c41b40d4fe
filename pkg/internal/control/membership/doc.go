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

	fieldManager = "fleetgate-join"
)
