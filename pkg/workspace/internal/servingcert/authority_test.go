package servingcert

import (
	"bytes"
	"crypto/x509"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes/fake"
)

func TestReplicasShareTheCAAndRenewTheirCertificates(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		secrets, hosts := fake.NewSimpleClientset().CoreV1().Secrets("hub"), []string{"tenants.example.test", "127.0.0.1"}
		roots := x509.NewCertPool()
		for replica := range 2 {
			authority, err := Load(t.Context(), secrets, hosts)
			if err != nil {
				t.Fatal(err)
			}
			if replica == 0 {
				roots.AppendCertsFromPEM(authority.PEM)
			}
			for _, host := range hosts {
				serving, err := authority.GetCertificate(nil)
				if err == nil {
					_, err = serving.Leaf.Verify(x509.VerifyOptions{Roots: roots, DNSName: host})
				}
				if err != nil {
					t.Errorf("replica %d as %s: %v", replica, host, err)
				}
				time.Sleep(2 * leafLifetime)
			}
		}
	})
}

func TestDamagedCAIsReportedAndKept(t *testing.T) {
	damaged := []byte("not a certificate")
	secrets := fake.NewSimpleClientset(&corev1.Secret{
		ObjectMeta: metav1.ObjectMeta{Namespace: "hub", Name: SecretName}, Data: map[string][]byte{corev1.TLSCertKey: damaged},
	}).CoreV1().Secrets("hub")
	if _, err := Load(t.Context(), secrets, nil); err == nil || !strings.Contains(err.Error(), SecretName) {
		t.Errorf("got %v", err)
	}
	if kept, err := secrets.Get(t.Context(), SecretName, metav1.GetOptions{}); err != nil || !bytes.Equal(kept.Data[corev1.TLSCertKey], damaged) {
		t.Errorf("the Secret became %v, %v", kept, err)
	}
}
