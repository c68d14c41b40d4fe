package kinds

import "maps"

// OnlyStatusChanged compares two versions of an object, either of which may be nil. It is for kinds whose generation
// follows their spec.
func OnlyStatusChanged(old, current Object) bool {
	return old != nil && current != nil &&
		old.GetUID() == current.GetUID() && old.GetGeneration() == current.GetGeneration() &&
		old.GetDeletionTimestamp().Equal(current.GetDeletionTimestamp()) &&
		maps.Equal(old.GetLabels(), current.GetLabels()) && maps.Equal(old.GetAnnotations(), current.GetAnnotations())
}
