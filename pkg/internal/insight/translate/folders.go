package translate

import (
	"context"
	"fmt"
	"os"
	"path"
	"path/filepath"

	"github.com/google/renameio/v2"

	"fleetgate.dev/fleetgate/pkg/bundle"
	"fleetgate.dev/fleetgate/pkg/internal/control/publish"
	"fleetgate.dev/fleetgate/pkg/internal/model/record"
)

const statusFile = "status.yaml"

// Folders is the whole output, rendered before any of it is written.
type Folders []folder

type folder struct {
	Cluster
	rendered map[*bundle.Bundle]*bundle.Rendered
}

// Render renders every bundle of every cluster.
func Render(clusters []Cluster, options bundle.RenderOptions) (Folders, error) {
	var folders Folders
	for _, cluster := range clusters {
		rendered := map[*bundle.Bundle]*bundle.Rendered{}
		for source := range cluster.Output.Bundles() {
			var err error
			if rendered[source], err = source.Render(options); err != nil {
				return nil, fmt.Errorf("cluster %s: %s: %w", cluster.Name, source.Proxy(), err)
			}
		}
		folders = append(folders, folder{cluster, rendered})
	}
	return folders, nil
}

// Write makes each cluster's folder below dir hold its files. It leaves the folders of other clusters alone.
func (f Folders) Write(ctx context.Context, dir string) error {
	for _, folder := range f {
		if err := folder.write(ctx, filepath.Join(dir, folder.Name)); err != nil {
			return err
		}
	}
	return nil
}

func (f folder) write(ctx context.Context, dir string) error {
	status, err := f.statusList().yaml()
	if err != nil {
		return err
	}
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	files := publish.NewFiles(dir, func(source *bundle.Bundle) (map[string][]byte, error) { return f.rendered[source].Files() })
	for source := range f.Output.Bundles() {
		if err := files.Publish(ctx, source, f.Output.Placement(source.Proxy())); err != nil {
			return err
		}
	}
	if err := files.Prune(ctx, func(proxy bundle.Proxy) bool { return f.Output.Bundle(proxy) != nil }); err != nil {
		return err
	}
	return renameio.WriteFile(filepath.Join(dir, statusFile), status, 0o644)
}

// documents returns the configs and the status lists by their paths. Certificates are left out, so that no private
// key ends up in a log.
func (f Folders) documents() map[string]document {
	documents := map[string]document{}
	for _, folder := range f {
		for source, rendered := range folder.rendered {
			if rendered.RouteTable != nil {
				documents[path.Join(folder.Name, source.Proxy().String(), record.RouteTableFile)] = yamlDocument(rendered.RouteTable)
			}
			for name, config := range rendered.Configs {
				documents[path.Join(folder.Name, source.Proxy().String(), name)] = configDocument{config}
			}
		}
		documents[path.Join(folder.Name, statusFile)] = folder.statusList()
	}
	return documents
}
