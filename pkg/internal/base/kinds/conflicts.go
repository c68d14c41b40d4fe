package kinds

import apierrors "k8s.io/apimachinery/pkg/api/errors"

// DespiteConflicts repeats a write while it meets a conflict. It stands in for client-go's RetryOnConflict, which takes
// a request that was cancelled or timed out for a success.
func DespiteConflicts(write func() error) (err error) {
	for range 8 {
		if err = write(); !apierrors.IsConflict(err) {
			break
		}
	}
	return err
}
