package table

import (
	"fmt"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// Precedence returns a string that sorts before those of the matches that this one beats: by kind of path, its
// length, having a method, then the numbers of headers and of query parameters.
func (m Match) Precedence() string {
	path := m.Path
	if m.RankAs != nil {
		path = *m.RankAs
	}
	class, length := path.specificity()
	anyMethod := 0
	if m.Method == "" {
		anyMethod = 1
	}
	return fmt.Sprintf("%d%04d%d%02d%02d", class, 9999-min(length, 9999), anyMethod, 99-len(m.Headers), 99-len(m.Query))
}

func (p Path) specificity() (class, length int) {
	const exact, regex, prefix = 0, 1, 2
	switch p.Type {
	case Exact:
		return exact, 0
	case Regex:
		return regex, len(p.Value)
	case GRPCMethod, GRPCMethodRegex:
		// The service counts before the method, and a method alone still beats a match without either.
		if p.Value != "" && p.Method != "" {
			return exact, 0
		}
		return prefix, 1 + len(p.Value)
	default:
		return prefix, len(strings.TrimRight(p.Value, "/"))
	}
}

// Age returns a string that sorts older objects first, and those of one age by namespace and name.
// An object that has not been created yet is the newest.
func Age(object metav1.Object) string {
	created := "new"
	if timestamp := object.GetCreationTimestamp(); !timestamp.IsZero() {
		created = timestamp.UTC().Format("20060102150405")
	}
	return created + " " + object.GetNamespace() + "/" + object.GetName()
}

// CompareAge sorts objects by Age.
func CompareAge[T metav1.Object](a, b T) int { return strings.Compare(Age(a), Age(b)) }
