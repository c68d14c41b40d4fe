package registry

import (
	"context"
	"fmt"
	"reflect"
	"slices"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/selection"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"fleetgate.dev/fleetgate/pkg/internal/base/kinds"
)

func (c memberCache) Get(ctx context.Context, key client.ObjectKey, into client.Object, _ ...client.GetOption) error {
	informer, mapping, err := c.informerFor(into)
	if err != nil {
		return err
	}
	if err := informer.WaitForSync(ctx); err != nil {
		return err
	}
	if mapping.Scope.Name() == meta.RESTScopeNameRoot {
		key.Namespace = ""
	}
	object := informer.Get(key.Namespace, key.Name)
	if object == nil {
		return apierrors.NewNotFound(mapping.Resource.GroupResource(), key.Name)
	}
	reflect.ValueOf(into).Elem().Set(reflect.ValueOf(copyOf(object)).Elem())
	into.GetObjectKind().SetGroupVersionKind(mapping.GroupVersionKind)
	return nil
}

func (c memberCache) List(ctx context.Context, into client.ObjectList, optionList ...client.ListOption) error {
	example, err := c.itemOf(into)
	if err != nil {
		return err
	}
	informer, mapping, err := c.informerFor(example)
	if err != nil {
		return err
	}
	if err := informer.WaitForSync(ctx); err != nil {
		return err
	}
	options := new(client.ListOptions).ApplyOptions(optionList)
	candidates, err := informer.byFields(options)
	if err != nil {
		return err
	}
	var items []runtime.Object
	for _, candidate := range candidates {
		object := candidate.(client.Object)
		if selects(options, object) && (options.Limit <= 0 || int64(len(items)) < options.Limit) {
			item := copyOf(object)
			item.GetObjectKind().SetGroupVersionKind(mapping.GroupVersionKind)
			items = append(items, item)
		}
	}
	return meta.SetList(into, items)
}

func copyOf(cached client.Object) client.Object {
	object := cached.DeepCopyObject().(client.Object)
	kinds.ForgetOriginal(object)
	return object
}

func selects(options *client.ListOptions, object client.Object) bool {
	return (options.Namespace == "" || options.Namespace == object.GetNamespace()) &&
		(options.LabelSelector == nil || options.LabelSelector.Matches(labels.Set(object.GetLabels())))
}

// byFields returns the objects that the indexes give for a list's field selector.
func (i *Informer) byFields(options *client.ListOptions) ([]any, error) {
	if options.FieldSelector == nil || options.FieldSelector.Empty() {
		return i.store.List(), nil
	}
	var found []any
	for n, term := range options.FieldSelector.Requirements() {
		if term.Operator == selection.NotEquals {
			return nil, fmt.Errorf("field selector %q: a cache can only match fields exactly", options.FieldSelector)
		}
		matches, err := i.store.ByIndex(term.Field, term.Value)
		if err != nil {
			return nil, err
		}
		if n > 0 {
			matches = slices.DeleteFunc(matches, func(item any) bool { return !slices.Contains(found, item) })
		}
		found = matches
	}
	return found, nil
}

// hasIndexFor reports whether a list selects by a field that was given an index.
func (c memberCache) hasIndexFor(list client.ObjectList, options *client.ListOptions) bool {
	if options.FieldSelector == nil || options.FieldSelector.Empty() {
		return false
	}
	example, err := c.itemOf(list)
	if err != nil {
		return false
	}
	query, _, err := c.queryFor(example)
	held, ok := c.member.heldByCache.Load(query.key())
	return err == nil && ok && held.(*heldInformer).hasIndex(options.FieldSelector.Requirements()[0].Field)
}
