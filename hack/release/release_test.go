package main

import (
	"archive/tar"
	"bytes"
	"crypto/x509"
	"errors"
	"io"
	"log"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-containerregistry/pkg/name"
	"github.com/google/go-containerregistry/pkg/registry"
	v1 "github.com/google/go-containerregistry/pkg/v1"
	"github.com/google/go-containerregistry/pkg/v1/mutate"
	"github.com/google/go-containerregistry/pkg/v1/remote"
	"github.com/google/go-containerregistry/pkg/v1/tarball"
	"github.com/google/go-containerregistry/pkg/v1/validate"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// testRelease packages a script in place of the program, whose builds take minutes. make test-release has the real one.
func testRelease(t *testing.T, platforms string) release {
	parsed, err := parsePlatforms(platforms)
	must(t, err)
	return release{version: "v1.2.3", platforms: parsed, out: t.TempDir(), compile: func(platform v1.Platform) ([]byte, error) {
		return []byte("#!/bin/sh\necho " + platform.String()), nil
	}}
}

func filesOf(t *testing.T, image v1.Image) map[string][]byte {
	files, reader := map[string][]byte{}, tar.NewReader(mutate.Extract(image))
	for header, err := reader.Next(); !errors.Is(err, io.EOF); header, err = reader.Next() {
		must(t, err)
		files[header.Name], err = io.ReadAll(reader)
		must(t, err)
	}
	return files
}

func TestImageIsPushedForEachPlatformAndRunsAsNonRoot(t *testing.T) {
	t.Setenv("DOCKER_CONFIG", t.TempDir())
	t.Setenv("HOME", t.TempDir())
	server := httptest.NewServer(registry.New(registry.Logger(log.New(io.Discard, "", 0))))
	defer server.Close()
	r, repository := testRelease(t, "linux/amd64,linux/arm64"), server.Listener.Addr().String()+"/fleetgate"
	must(t, r.image(repository, "fleetgate", true))

	tag, err := name.NewTag(repository + ":v1.2.3")
	must(t, err)
	for _, platform := range r.platforms {
		pulled, err := remote.Image(tag, remote.WithPlatform(platform))
		must(t, err)
		saved, err := tarball.ImageFromPath(filepath.Join(r.out, "fleetgate-image-"+platform.Architecture+".tar"), &tag)
		must(t, err)
		for _, image := range []v1.Image{pulled, saved} {
			must(t, validate.Image(image))
			config, err := image.ConfigFile()
			must(t, err)
			files := filesOf(t, image)
			if program := files[config.Config.Entrypoint[0][1:]]; !bytes.HasSuffix(program, []byte(platform.String())) {
				t.Errorf("%s starts %q", platform, program)
			}
			if config.Config.User != "65532:65532" || !x509.NewCertPool().AppendCertsFromPEM(files["etc/ssl/certs/ca-certificates.crt"]) {
				t.Errorf("%s runs as %q, or trusts no CA", platform, config.Config.User)
			}
		}
	}
}

func TestDistUnpacksAndMatchesItsChecksums(t *testing.T) {
	helm, err := exec.Command("../tool.sh", "helm").Output()
	must(t, err)
	helm = bytes.TrimSpace(helm)
	r := testRelease(t, "linux/amd64,darwin/arm64")
	must(t, r.dist("../..", string(helm)))

	check := exec.Command("sh", "-ec", `
		if command -v sha256sum >/dev/null; then sha256sum -c SHA256SUMS; else shasum -c SHA256SUMS; fi
		tar -xzf fleetgate-v1.2.3-darwin-arm64.tar.gz
		./kubectl-fleetgate
		"$0" template fleetgate-1.2.3.tgz`, string(helm))
	check.Dir, check.Env = r.out, append(os.Environ(), "LC_ALL=C", "KUBECONFIG="+os.DevNull)
	output, err := check.CombinedOutput()
	if text := string(output); err != nil || strings.Count(text, ": OK\n") != 3 || !strings.Contains(text, "darwin/arm64\n") || !strings.Contains(text, "/fleetgate:v1.2.3") {
		t.Errorf("%v:\n%s", err, output)
	}
}

func TestBadVersionsAndPlatformsAreRefused(t *testing.T) {
	for _, version := range []string{"1.2.3", "v1.2", "v1.2.3+dirty", "v1.2.3 -X other"} {
		if checkVersion(version) == nil {
			t.Errorf("%q passes for a version", version)
		}
	}
	if _, err := parsePlatforms("linux/amd64,arm64"); err == nil {
		t.Error("arm64 passes for a platform")
	}
	if testRelease(t, "darwin/arm64").image("fleetgate.local/fleetgate", "fleetgate", false) == nil {
		t.Error("an image was built for macOS")
	}
}
