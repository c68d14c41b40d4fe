package kubelet

import (
	"fmt"
	"net"
	"regexp"
	"strings"

	corev1 "k8s.io/api/core/v1"
)

type environment map[string]string

func (e environment) list() (list []string) {
	for name, value := range e {
		list = append(list, name+"="+value)
	}
	return list
}

var variableReference = regexp.MustCompile(`\$\$|\$\([^)]+\)`)

// expand replaces $(NAME). As in Kubernetes, $$ is a dollar and an unknown name stays as it is.
func (e environment) expand(text string) string {
	return variableReference.ReplaceAllStringFunc(text, func(reference string) string {
		if reference == "$$" {
			return "$"
		}
		if value, known := e[reference[2:len(reference)-1]]; known {
			return value
		}
		return reference
	})
}

func (c *container) environment(image Image) (environment, error) {
	env := environment{"HOSTNAME": c.pod.object.Name, "GORACE": "atexit_sleep_ms=0"}
	env["KUBERNETES_SERVICE_HOST"], env["KUBERNETES_SERVICE_PORT"], _ = net.SplitHostPort(c.pod.node.apiServer)
	for _, entry := range image.Env {
		name, value, _ := strings.Cut(entry, "=")
		env[name] = value
	}
	for _, source := range c.spec.EnvFrom {
		data, err := c.pod.envSource(source)
		if err != nil {
			return nil, err
		}
		for name, value := range data {
			env[source.Prefix+name] = string(value)
		}
	}
	for _, variable := range c.spec.Env {
		if variable.ValueFrom == nil {
			env[variable.Name] = env.expand(variable.Value)
		} else if value, err := c.pod.envValue(variable.ValueFrom); err != nil {
			return nil, fmt.Errorf("variable %s: %w", variable.Name, err)
		} else if value != nil {
			env[variable.Name] = *value
		}
	}
	return env, nil
}

func (p *pod) envSource(source corev1.EnvFromSource) (files, error) {
	if ref := source.SecretRef; ref != nil {
		return p.secret(ref.Name, nil, ref.Optional)
	}
	return p.configMap(source.ConfigMapRef.Name, nil, source.ConfigMapRef.Optional)
}

// envValue returns nil for an optional key that is missing.
func (p *pod) envValue(source *corev1.EnvVarSource) (*string, error) {
	const name = "value"
	var data files
	var err error
	switch secret, configMap := source.SecretKeyRef, source.ConfigMapKeyRef; {
	case source.FieldRef != nil:
		data, err = p.downwardAPI([]corev1.DownwardAPIVolumeFile{{Path: name, FieldRef: source.FieldRef}})
	case secret != nil:
		data, err = p.secret(secret.Name, []corev1.KeyToPath{{Key: secret.Key, Path: name}}, secret.Optional)
	case configMap != nil:
		data, err = p.configMap(configMap.Name, []corev1.KeyToPath{{Key: configMap.Key, Path: name}}, configMap.Optional)
	default:
		err = fmt.Errorf("the test kubelet does not support %v", source)
	}
	if value, found := data[name]; found {
		return new(string(value)), err
	}
	return nil, err
}
