package cli

import (
	"context"
	"fmt"
	"os"
	"path"

	"github.com/spf13/pflag"

	"fleetgate.dev/fleetgate/pkg/bundle"
	"fleetgate.dev/fleetgate/pkg/fanin"
)

// routingPart publishes bundles and status in each member whose Lease this replica holds.
type routingPart struct {
	outputDir string
	mountPath string
}

func (p *routingPart) addFlags(flags *pflag.FlagSet) {
	flags.StringVar(&p.outputDir, "output-dir", "", "Write dwara's files to this folder, instead of storing bundles in the members")
	flags.StringVar(&p.mountPath, "mount-path", bundle.DefaultMountPath, "Where dwara finds a proxy's folder of --output-dir")
}

func (p *routingPart) setUp(_ context.Context, s *server) error {
	if err := p.check(); err != nil {
		return err
	}
	s.fanin = fanin.New(fanin.Options{
		Reconciler: s.options.routing.options(),
		Hub:        s.hubConfig != nil,
		OutputDir:  p.outputDir,
		Render:     bundle.RenderOptions{MountPath: p.mountPath},
	})
	s.owner.OnLead(s.fanin.Lead)
	return s.fanin.SetupWithManager(s.manager)
}

func (p *routingPart) check() error {
	if !path.IsAbs(p.mountPath) {
		return fmt.Errorf("--mount-path is %q; use an absolute path", p.mountPath)
	}
	if p.outputDir != "" {
		if err := os.MkdirAll(p.outputDir, 0o755); err != nil {
			return fmt.Errorf("--output-dir: %w", err)
		}
	}
	return nil
}
