package wire

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apiserver/pkg/endpoints/handlers/negotiation"

	"fleetgate.dev/fleetgate/pkg/workspace/internal/columns"
	"fleetgate.dev/fleetgate/pkg/workspace/internal/eventlog"
)

const (
	asTable    = "Table"
	asMetadata = "PartialObjectMetadata"
)

var offered = []runtime.SerializerInfo{{
	MediaType: runtime.ContentTypeJSON, MediaTypeType: "application", MediaTypeSubType: "json",
	StreamSerializer: &runtime.StreamSerializerInfo{},
}}

// Format encodes one response's objects as JSON: whole, as their metadata, or as the rows of a table.
type Format struct {
	// kind is that of a single object in the response.
	kind    schema.GroupVersionKind
	list    string
	table   *columns.Table
	include metav1.IncludeObjectPolicy
}

// Negotiate picks the format that a request accepts, for objects of a kind whose lists are called listKind.
func Negotiate(request *http.Request, kind schema.GroupVersionKind, listKind string, table *columns.Table) (*Format, error) {
	options, acceptable := negotiation.NegotiateMediaTypeOptions(request.Header.Get("Accept"), offered, conversions{})
	switch {
	case !acceptable:
		return nil, negotiation.NewNotAcceptableError([]string{runtime.ContentTypeJSON})
	case options.Convert == nil:
		return &Format{kind: kind, list: listKind}, nil
	case options.Convert.Kind != asTable:
		return &Format{kind: options.Convert.GroupVersion().WithKind(asMetadata), list: asMetadata + "List", include: metav1.IncludeMetadata}, nil
	}
	include := cmp.Or(metav1.IncludeObjectPolicy(request.URL.Query().Get("includeObject")), metav1.IncludeMetadata)
	if !slices.Contains([]metav1.IncludeObjectPolicy{metav1.IncludeNone, metav1.IncludeMetadata, metav1.IncludeObject}, include) {
		return nil, apierrors.NewBadRequest(fmt.Sprintf("includeObject %q: must be None, Metadata or Object", include))
	}
	return &Format{kind: *options.Convert, list: asTable, table: table, include: include}, nil
}

type conversions struct{}

func (conversions) AllowsServerVersion(string) bool       { return false }
func (conversions) AllowsStreamSchema(stream string) bool { return stream == "watch" }
func (conversions) AllowsMediaTypeTransform(_, _ string, to *schema.GroupVersionKind) bool {
	return to == nil || to.Group == metav1.GroupName && (to.Version == "v1" || to.Version == "v1beta1") &&
		slices.Contains([]string{asTable, asMetadata, asMetadata + "List"}, to.Kind)
}

// Object encodes one object.
func (f *Format) Object(object *eventlog.Object) ([]byte, error) {
	if f.table == nil {
		return f.item(object)
	}
	row, err := f.row(object)
	if err != nil {
		return nil, err
	}
	return f.tableOf(metav1.ListMeta{ResourceVersion: object.Value.GetResourceVersion()}, row)
}

// Bookmark encodes the object of a BOOKMARK event.
func (f *Format) Bookmark(version string, endsInitialEvents bool) ([]byte, error) {
	if f.table != nil {
		return f.tableOf(metav1.ListMeta{ResourceVersion: version})
	}
	bookmark := metav1.PartialObjectMetadata{TypeMeta: f.typeMeta(f.kind.Kind), ObjectMeta: metav1.ObjectMeta{ResourceVersion: version}}
	if endsInitialEvents {
		bookmark.Annotations = map[string]string{metav1.InitialEventsAnnotationKey: "true"}
	}
	return json.Marshal(bookmark)
}

func (f *Format) typeMeta(kind string) metav1.TypeMeta {
	return metav1.TypeMeta{APIVersion: f.kind.GroupVersion().String(), Kind: kind}
}

func (f *Format) item(object *eventlog.Object) ([]byte, error) {
	switch f.include {
	case metav1.IncludeNone:
		return nil, nil
	case metav1.IncludeMetadata:
		metadata := meta.AsPartialObjectMetadata(object.Shown())
		return json.Marshal(metav1.PartialObjectMetadata{TypeMeta: f.typeMeta(asMetadata), ObjectMeta: metadata.ObjectMeta})
	default:
		return object.JSON()
	}
}

func (f *Format) row(object *eventlog.Object) (row metav1.TableRow, err error) {
	if row.Cells, err = f.table.Row(object.Cluster, object.Value); err == nil {
		row.Object.Raw, err = f.item(object)
	}
	return row, err
}

func (f *Format) tableOf(list metav1.ListMeta, rows ...metav1.TableRow) ([]byte, error) {
	return json.Marshal(metav1.Table{
		TypeMeta: f.typeMeta(asTable), ListMeta: list, ColumnDefinitions: f.table.Columns, Rows: append([]metav1.TableRow{}, rows...),
	})
}
