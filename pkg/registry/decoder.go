package registry

import (
	"encoding/json"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	jsonserializer "k8s.io/apimachinery/pkg/runtime/serializer/json"

	"fleetgate.dev/fleetgate/pkg/internal/base/kinds"
)

// salvagingSerializer decodes the objects in a watch with Kind.Decode, so that none of them can end the watch.
type salvagingSerializer struct {
	runtime.NegotiatedSerializer
	kind *kinds.Kind
}

func (s salvagingSerializer) DecoderToVersion(decoder runtime.Decoder, version runtime.GroupVersioner) runtime.Decoder {
	return salvagingDecoder{s.NegotiatedSerializer.DecoderToVersion(decoder, version), s.kind}
}

type salvagingDecoder struct {
	others runtime.Decoder
	kind   *kinds.Kind
}

func (d salvagingDecoder) Decode(data []byte, defaults *schema.GroupVersionKind, into runtime.Object) (runtime.Object, *schema.GroupVersionKind, error) {
	name, err := jsonserializer.DefaultMetaFactory.Interpret(data)
	if err != nil || name.GroupKind() != d.kind.GroupKind() {
		return d.others.Decode(data, defaults, into) // a Status
	}
	object, err := d.kind.Decode(data)
	return object, name, err
}

// decodeEach decodes a list one object at a time, so that none of them can fail the list.
func decodeEach(kind *kinds.Kind, body []byte) (page, error) {
	var list struct {
		Metadata metav1.ListMeta
		Items    []json.RawMessage
	}
	if err := json.Unmarshal(body, &list); err != nil {
		return page{}, err
	}
	decoded := page{version: list.Metadata.ResourceVersion, next: list.Metadata.Continue}
	for _, item := range list.Items {
		object, err := kind.Decode(item)
		if err != nil {
			return page{}, err
		}
		decoded.items = append(decoded.items, object)
	}
	return decoded, nil
}
