package kubelet

import (
	"cmp"
	"fmt"

	authenticationv1 "k8s.io/api/authentication/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// files is content by relative path.
type files map[string][]byte

func (p *pod) secret(name string, items []corev1.KeyToPath, optional *bool) (files, error) {
	secret, err := p.node.client.CoreV1().Secrets(p.object.Namespace).Get(p.alive, name, metav1.GetOptions{})
	if err != nil {
		return nil, unlessOptional(err, optional)
	}
	return selectItems(secret.Data, items, optional)
}

func (p *pod) configMap(name string, items []corev1.KeyToPath, optional *bool) (files, error) {
	configMap, err := p.node.client.CoreV1().ConfigMaps(p.object.Namespace).Get(p.alive, name, metav1.GetOptions{})
	if err != nil {
		return nil, unlessOptional(err, optional)
	}
	data := files{}
	for key, value := range configMap.Data {
		data[key] = []byte(value)
	}
	for key, value := range configMap.BinaryData {
		data[key] = value
	}
	return selectItems(data, items, optional)
}

func unlessOptional(err error, optional *bool) error {
	if valueOf(optional) && apierrors.IsNotFound(err) {
		return nil
	}
	return err
}

func selectItems(data files, items []corev1.KeyToPath, optional *bool) (files, error) {
	if len(items) == 0 {
		return data, nil
	}
	selected := files{}
	for _, item := range items {
		if value, found := data[item.Key]; found {
			selected[item.Path] = value
		} else if !valueOf(optional) {
			return nil, fmt.Errorf("key %s does not exist", item.Key)
		}
	}
	return selected, nil
}

func (p *pod) downwardAPI(items []corev1.DownwardAPIVolumeFile) (files, error) {
	object := p.object
	fields := map[string]string{
		"metadata.name": object.Name, "metadata.namespace": object.Namespace, "metadata.uid": string(object.UID),
		"spec.nodeName": NodeName, "spec.serviceAccountName": p.serviceAccount(),
		"status.podIP": p.ip.String(), "status.podIPs": p.ip.String(), "status.hostIP": nodeIP.String(),
	}
	for key, value := range object.Labels {
		fields["metadata.labels['"+key+"']"] = value
	}
	for key, value := range object.Annotations {
		fields["metadata.annotations['"+key+"']"] = value
	}
	data := files{}
	for _, item := range items {
		path := valueOf(item.FieldRef).FieldPath
		value, known := fields[path]
		if !known {
			return nil, fmt.Errorf("the test kubelet has no field %q", path)
		}
		data[item.Path] = []byte(value)
	}
	return data, nil
}

func (p *pod) serviceAccount() string { return cmp.Or(p.object.Spec.ServiceAccountName, "default") }

// credentials are what a real cluster's admission plugin adds to a pod. The token lasts a day, and is not renewed.
func (p *pod) credentials() (files, error) {
	request := &authenticationv1.TokenRequest{Spec: authenticationv1.TokenRequestSpec{ExpirationSeconds: new(int64(24 * 60 * 60))}}
	if p.object.Spec.ServiceAccountName != "" { // The API server binds a token only to a pod that names its account.
		request.Spec.BoundObjectRef = &authenticationv1.BoundObjectReference{APIVersion: "v1", Kind: "Pod", Name: p.object.Name, UID: p.object.UID}
	}
	request, err := p.node.client.CoreV1().ServiceAccounts(p.object.Namespace).CreateToken(p.alive, p.serviceAccount(), request, metav1.CreateOptions{})
	if err != nil {
		return nil, err
	}
	return files{"token": []byte(request.Status.Token), "ca.crt": p.node.cluster.Config.CAData, "namespace": []byte(p.object.Namespace)}, nil
}
