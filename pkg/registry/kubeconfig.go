package registry

import (
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
	clientcmdapi "k8s.io/client-go/tools/clientcmd/api"
)

// ParseKubeconfig reads a kubeconfig that someone other than the operator may have written, such as one in a Secret.
// It refuses whatever would let its author act as this process: a file path, an auth-provider, and any command that is
// not among allowedCommands. It uses the current context or, if none is set, the only one. Its errors quote no secret.
func ParseKubeconfig(data []byte, allowedCommands []string) (*rest.Config, error) {
	kubeconfig, err := clientcmd.Load(data)
	if err != nil {
		// The parser's message may quote the input.
		return nil, errors.New("it is not a kubeconfig in YAML or JSON, with base64 in its *-data fields")
	}
	if kubeconfig.CurrentContext == "" && len(kubeconfig.Contexts) == 1 {
		for name := range kubeconfig.Contexts {
			kubeconfig.CurrentContext = name
		}
	}
	// Validation opens the files that a kubeconfig names, so it must see only what has passed the checks below.
	if err := clientcmdapi.MinifyConfig(kubeconfig); err != nil {
		return nil, err
	}
	context := kubeconfig.Contexts[kubeconfig.CurrentContext]
	cluster, user := kubeconfig.Clusters[context.Cluster], kubeconfig.AuthInfos[context.AuthInfo]
	if cluster == nil || cluster.Server == "" {
		return nil, fmt.Errorf("context %q names no server", kubeconfig.CurrentContext)
	}
	if cluster.CertificateAuthority != "" {
		return nil, fmt.Errorf("cluster %q: %w", context.Cluster, namesFile("certificate-authority", "certificate-authority-data"))
	}
	if err := checkURLs(cluster); err != nil {
		return nil, fmt.Errorf("cluster %q: %w", context.Cluster, err)
	}
	if user != nil {
		if err := checkUser(user, allowedCommands); err != nil {
			return nil, fmt.Errorf("user %q: %w", context.AuthInfo, err)
		}
	}
	return clientcmd.NewNonInteractiveClientConfig(*kubeconfig, "", &clientcmd.ConfigOverrides{}, nil).ClientConfig()
}

// checkURLs keeps passwords out of the messages that quote a URL.
func checkURLs(cluster *clientcmdapi.Cluster) error {
	if server, _, err := rest.DefaultServerUrlFor(&rest.Config{Host: cluster.Server}); err != nil || server.User != nil {
		return errors.New("server must be a URL such as https://host:6443, without a user or password")
	}
	if cluster.ProxyURL == "" {
		return nil
	}
	if proxy, err := url.Parse(cluster.ProxyURL); err != nil || !slices.Contains([]string{"http", "https", "socks5"}, proxy.Scheme) {
		return errors.New("proxy-url must be an http, https or socks5 URL")
	}
	return nil
}

func checkUser(user *clientcmdapi.AuthInfo, allowedCommands []string) error {
	switch {
	case user.TokenFile != "":
		return namesFile("tokenFile", "token")
	case user.ClientCertificate != "":
		return namesFile("client-certificate", "client-certificate-data")
	case user.ClientKey != "":
		return namesFile("client-key", "client-key-data")
	case user.AuthProvider != nil:
		return errors.New("auth-provider is not allowed; use a token, a client certificate or an allowed exec command")
	case user.Exec == nil:
		return nil
	case !slices.Contains(allowedCommands, user.Exec.Command):
		return fmt.Errorf("exec command %q is not allowed; use a token, or start serve with --allow-exec=%[1]s", user.Exec.Command)
	}
	for _, variable := range user.Exec.Env {
		if choosesCode(variable.Name) {
			return fmt.Errorf("exec may not set %s, which could make an allowed command run other code; set it on serve itself", variable.Name)
		}
	}
	user.Exec.InteractiveMode = clientcmdapi.NeverExecInteractiveMode
	return nil
}

// choosesCode reports whether an environment variable tells a loader, shell or interpreter what to run.
func choosesCode(name string) bool {
	prefixes := []string{"LD_", "DYLD_", "BASH_", "PYTHON", "NODE_", "PERL", "RUBY", "JAVA_", "_JAVA_"}
	return slices.Contains([]string{"PATH", "HOME", "ENV", "SHELLOPTS", "PS4", "GCONV_PATH"}, name) || strings.Contains(name, "=") ||
		slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(name, prefix) })
}

func namesFile(field, inlineField string) error {
	return fmt.Errorf("%s names a file, which is not allowed; use %s (kubectl config view --flatten)", field, inlineField)
}
