package registry

import (
	"testing"

	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/rest"
	clientcmdapi "k8s.io/client-go/tools/clientcmd/api"
)

func TestCopyingAMembersConfigLeavesTheOriginalUnwritten(t *testing.T) {
	extension := &runtime.Unknown{Raw: []byte(`{"region":"orient"}`)}
	member := &Member{config: &rest.Config{ExecProvider: &clientcmdapi.ExecConfig{Command: "plugin", Config: extension}}}
	copied := rest.CopyConfig(member.GetConfig())
	if member.config.ExecProvider.Config != extension {
		t.Error("the Member's ExecProvider was written to")
	}
	if got, _ := copied.ExecProvider.Config.(*runtime.Unknown); got == nil || string(got.Raw) != string(extension.Raw) {
		t.Errorf("the copy has %v", copied.ExecProvider.Config)
	}
}
