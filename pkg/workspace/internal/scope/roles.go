package scope

import (
	"slices"

	rbacv1 "k8s.io/api/rbac/v1"
	"k8s.io/apiserver/pkg/authentication/serviceaccount"
	"k8s.io/apiserver/pkg/authentication/user"

	"fleetgate.dev/fleetgate/apis/v1alpha1"
	"fleetgate.dev/fleetgate/pkg/internal/tenancy"
)

// RoleOf returns the widest role that the Tenant gives a user, or "" for none. No group is privileged.
func (w *Workspace) RoleOf(caller user.Info) v1alpha1.Role {
	// The token of a viewer's kubeconfig stays a viewer's, whichever groups of ServiceAccounts the Tenant names.
	for _, role := range tenancy.Roles() {
		if caller.GetName() == tenancy.ServiceAccountUser(w.Tenant.Name, role) {
			return role
		}
	}
	var widest v1alpha1.Role
	for _, subject := range w.Tenant.Spec.Subjects {
		if !names(subject, caller) {
			continue
		}
		if subject.Role == v1alpha1.RoleEditor {
			return v1alpha1.RoleEditor
		}
		widest = v1alpha1.RoleViewer
	}
	return widest
}

func names(subject v1alpha1.Subject, caller user.Info) bool {
	switch subject.Kind {
	case rbacv1.UserKind:
		return subject.Name == caller.GetName()
	case rbacv1.GroupKind:
		return slices.Contains(caller.GetGroups(), subject.Name)
	case rbacv1.ServiceAccountKind:
		return serviceaccount.MatchesUsername(subject.Namespace, subject.Name, caller.GetName())
	default:
		return false
	}
}

// Allows reports whether a role may use a verb on a subresource or, with "", on the resource itself.
func (a *API) Allows(role v1alpha1.Role, verb, subresource string) bool {
	return a.Export.Allows(role, verb, subresource) && (subresource == "" || a.HasSubresource(subresource))
}

// IsRead reports whether a verb only reads.
func IsRead(verb string) bool { return verb == "get" || verb == "list" || verb == "watch" }
