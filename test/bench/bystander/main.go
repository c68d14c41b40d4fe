// Bystander measures what one tenant's worst objects cost another: the time until an endpoint change takes traffic, and
// the memory of serve and of the agent. It prints the figures as Markdown, and needs Linux.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/signal"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/go-logr/logr"
	ctrllog "sigs.k8s.io/controller-runtime/pkg/log"

	"fleetgate.dev/fleetgate/test/internal/netns"
)

type settings struct {
	mode, only      string
	routes, changes int
}

func main() {
	var s settings
	flag.StringVar(&s.mode, "mode", "front-door", "The proxies' mode: direct, front-door or builtin. The stand-in takes dwara's place")
	flag.StringVar(&s.only, "only", "", "Run only the inputs whose names hold this text")
	flag.IntVar(&s.routes, "routes", 500, "Ordinary routes on the shared Gateway")
	flag.IntVar(&s.changes, "changes", 9, "Endpoint changes beside each input")
	flag.Parse()
	ctrllog.SetLogger(logr.Discard())
	if err := netns.Elevate(); err != nil {
		log.Fatal(err)
	}
	if err := run(s); err != nil {
		log.Fatal(err)
	}
}

func run(s settings) (err error) {
	if s.routes < 0 || s.changes < 1 {
		return errors.New("-routes must not be negative, and -changes must be at least 1")
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	b := &bench{settings: s}
	defer func() { err = errors.Join(err, b.close()) }()
	if err := b.setUp(ctx); err != nil {
		return err
	}
	fmt.Printf("| Beside, in %s mode | Median | Slowest | serve | Agent | Met |\n|---|---:|---:|---:|---:|---|\n", s.mode)
	var usual figures
	for i, in := range slices.Concat([]input{{name: "Nothing"}}, b.inputs()) {
		if i > 0 && !strings.Contains(in.name, s.only) {
			continue
		}
		got, err := b.measure(ctx, in)
		if err != nil {
			return fmt.Errorf("%s: %w", in.name, err)
		}
		if i == 0 {
			usual = got
		}
		fmt.Printf("| %s | %s |\n", in.name, strings.Join(got.cells(usual), " | "))
	}
	return nil
}

type figures struct {
	median, slowest time.Duration
	// serve and agent are peak resident sizes, in MiB.
	serve, agent float64
}

func (f figures) cells(usual figures) []string {
	allowed := func(usual time.Duration) time.Duration {
		return min(max(3*usual, 250*time.Millisecond), changeTimeout-1)
	}
	met := "yes"
	if f.median > allowed(usual.median) || f.slowest > allowed(usual.slowest) || f.serve > 2*usual.serve || f.agent > 2*usual.agent {
		met = "**no**"
	}
	latency := func(took time.Duration) string {
		if took >= changeTimeout {
			return fmt.Sprint("over ", changeTimeout)
		}
		return fmt.Sprint(took.Milliseconds(), " ms")
	}
	memory := func(used, usual float64) string { return fmt.Sprintf("%.0f MiB (%.1f x)", used, used/usual) }
	return []string{latency(f.median), latency(f.slowest), memory(f.serve, usual.serve), memory(f.agent, usual.agent), met}
}
