package tenancy

import (
	"strings"

	"fleetgate.dev/fleetgate/apis/v1alpha1"
)

// Roles returns the roles that a tenant's subjects can have.
func Roles() []v1alpha1.Role { return []v1alpha1.Role{v1alpha1.RoleEditor, v1alpha1.RoleViewer} }

// ServiceAccount names the account of a tenant's role in the hub's fleetgate-system. It is a subject of the Tenant,
// and "fleetgate kubeconfig" hands out its tokens.
func ServiceAccount(tenant string, role v1alpha1.Role) string {
	return "tenant-" + tenant + "-" + strings.ToLower(string(role))
}

// ServiceAccountUser returns the user name of that account.
func ServiceAccountUser(tenant string, role v1alpha1.Role) string {
	return "system:serviceaccount:" + v1alpha1.SystemNamespace + ":" + ServiceAccount(tenant, role)
}

// MemberAccount names the account, in a member's fleetgate-system, that the workspace acts as for a tenant's role.
// It differs from the hub's, since a hub can be its own member.
func MemberAccount(tenant string, role v1alpha1.Role) string {
	return "workspace-" + tenant + "-" + strings.ToLower(string(role))
}

// MemberAccountUser returns the user name of that account.
func MemberAccountUser(tenant string, role v1alpha1.Role) string {
	return "system:serviceaccount:" + v1alpha1.SystemNamespace + ":" + MemberAccount(tenant, role)
}

// WorkspaceURL returns the root of a tenant's workspace on a server.
func WorkspaceURL(server, tenant string) string {
	return strings.TrimRight(server, "/") + "/services/tenants/" + tenant
}

// TenantOfServiceAccount returns the tenant that would have an account of that name, or "".
func TenantOfServiceAccount(name string) string {
	for _, role := range Roles() {
		tenant := strings.TrimSuffix(strings.TrimPrefix(name, "tenant-"), "-"+strings.ToLower(string(role)))
		if ServiceAccount(tenant, role) == name {
			return tenant
		}
	}
	return ""
}
