package v1alpha1

const (
	// SystemNamespace holds fleetgate's own objects: credentials on the hub, ServiceAccounts and the Lease in a member.
	SystemNamespace = "fleetgate-system"

	// ProxiesNamespace holds, in a member, the proxies of IngressClasses.
	ProxiesNamespace = "fleetgate-proxies"

	// LeaseName names the Lease in a member's SystemNamespace. Only its holder writes to that member, and while it is
	// being renewed the published endpoints are fresh, except in the bundles that it lists as outdated.
	LeaseName = "fleetgate"

	// ClusterAnnotation names an object's cluster in a workspace. It is never stored.
	ClusterAnnotation = "fleetgate.dev/cluster"

	// ConditionReady is the condition that every kind of this package reports.
	ConditionReady = "Ready"
)
