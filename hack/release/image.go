package main

import (
	"encoding/pem"
	"fmt"
	"log"
	"path/filepath"

	"github.com/google/go-containerregistry/pkg/authn"
	"github.com/google/go-containerregistry/pkg/name"
	v1 "github.com/google/go-containerregistry/pkg/v1"
	"github.com/google/go-containerregistry/pkg/v1/empty"
	"github.com/google/go-containerregistry/pkg/v1/mutate"
	"github.com/google/go-containerregistry/pkg/v1/remote"
	"github.com/google/go-containerregistry/pkg/v1/static"
	"github.com/google/go-containerregistry/pkg/v1/tarball"
	"github.com/google/go-containerregistry/pkg/v1/types"
	roots "golang.org/x/crypto/x509roots/fallback/bundle"
)

// image writes, for each platform, an archive that docker and kind can load, and may push them all under one tag.
func (r release) image(repository, program string, push bool) error {
	tag, err := name.NewTag(repository + ":" + r.tag())
	if err != nil {
		return err
	}
	index := mutate.IndexMediaType(empty.Index, types.OCIImageIndex)
	for _, platform := range r.platforms {
		image, err := r.imageFor(platform, program)
		if err != nil {
			return err
		}
		path := filepath.Join(r.out, fmt.Sprintf("%s-image-%s.tar", program, platform.Architecture))
		if err := tarball.WriteToFile(path, tag, image); err != nil {
			return err
		}
		log.Printf("Wrote %s to %s", tag, path)
		index = mutate.AppendManifests(index, mutate.IndexAddendum{Add: image, Descriptor: v1.Descriptor{Platform: &platform}})
	}
	if !push {
		return nil
	}
	if err := remote.WriteIndex(tag, index, remote.WithAuthFromKeychain(authn.DefaultKeychain)); err != nil {
		return fmt.Errorf("push %s: %w", tag, err)
	}
	digest, err := index.Digest()
	log.Printf("Pushed %s@%s", tag, digest)
	return err
}

func (r release) imageFor(platform v1.Platform, program string) (v1.Image, error) {
	if platform.OS != "linux" {
		return nil, fmt.Errorf("an image cannot be for %s", platform)
	}
	compiled, err := r.compile(platform)
	if err != nil {
		return nil, err
	}
	base := mutate.ConfigMediaType(mutate.MediaType(empty.Image, types.OCIManifestSchema1), types.OCIConfigJSON)
	image, err := mutate.ConfigFile(base, &v1.ConfigFile{
		OS: platform.OS, Architecture: platform.Architecture, RootFS: v1.RootFS{Type: "layers"},
		Config: v1.Config{
			Entrypoint: []string{"/" + program},
			User:       "65532:65532",
			Env:        []string{"PATH=/:/usr/local/bin"},
			Labels:     map[string]string{"org.opencontainers.image.version": r.tag(), "org.opencontainers.image.licenses": "Apache-2.0"},
		},
	})
	if err != nil {
		return nil, err
	}
	for _, files := range [][]file{systemFiles(), {{name: program, mode: 0o755, content: compiled}}} {
		layer, err := layerOf(files)
		if err != nil {
			return nil, err
		}
		if image, err = mutate.AppendLayers(image, layer); err != nil {
			return nil, err
		}
	}
	return image, nil
}

func layerOf(files []file) (v1.Layer, error) {
	content, err := archive(files...)
	if err != nil {
		return nil, err
	}
	return tarball.LayerFromOpener(static.NewLayer(content, types.OCILayer).Compressed, tarball.WithMediaType(types.OCILayer))
}

// systemFiles stand in for a base image, so that a build needs no registry. Members and OIDC issuers may have
// certificates of public CAs.
func systemFiles() []file {
	var authorities []byte
	for root := range roots.Roots() {
		// PEM cannot say that a CA is trusted only up to a date.
		if root.Constraint == nil {
			authorities = append(authorities, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: root.Certificate})...)
		}
	}
	return []file{
		{name: "etc/", mode: 0o755},
		{name: "etc/ssl/", mode: 0o755},
		{name: "etc/ssl/certs/", mode: 0o755},
		{name: "etc/ssl/certs/ca-certificates.crt", mode: 0o644, content: authorities},
		{name: "tmp/", mode: 0o1777},
	}
}
