package wire

import (
	"bufio"
	"encoding/json"
	"fmt"
	"net/http"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"fleetgate.dev/fleetgate/pkg/workspace/internal/eventlog"
)

// WriteList answers with a list. It streams, so a long list is never held in memory as a whole.
func (f *Format) WriteList(w http.ResponseWriter, list metav1.ListMeta, objects []*eventlog.Object) error {
	head := struct {
		metav1.TypeMeta
		List    metav1.ListMeta                `json:"metadata"`
		Columns []metav1.TableColumnDefinition `json:"columnDefinitions,omitempty"`
	}{TypeMeta: f.typeMeta(f.list), List: list}
	field := "items"
	if f.table != nil {
		field, head.Columns = "rows", f.table.Columns
	}
	opening, err := json.Marshal(head)
	if err != nil {
		return err
	}

	w.Header().Set("Content-Type", "application/json")
	out := bufio.NewWriterSize(w, 64<<10)
	fmt.Fprintf(out, "%s,%q:[", opening[:len(opening)-1], field)
	for i, object := range objects {
		element, err := f.element(object)
		if err != nil {
			return fmt.Errorf("encode %v: %w", object.Key, err)
		}
		if i > 0 {
			_ = out.WriteByte(',') // The next write reports the error.
		}
		if _, err := out.Write(element); err != nil {
			return nil // The client has gone.
		}
	}
	_, _ = out.WriteString("]}\n")
	_ = out.Flush()
	return nil
}

func (f *Format) element(object *eventlog.Object) ([]byte, error) {
	if f.table == nil {
		return f.item(object)
	}
	row, err := f.row(object)
	if err != nil {
		return nil, err
	}
	return json.Marshal(row)
}
