// Bench measures fleetgate against a real API server, beside a controller that does next to nothing, and prints the
// figures as Markdown. It reads a process's CPU time and memory from /proc, so it needs Linux.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/signal"
	"strconv"
	"strings"
	"syscall"
	"time"

	"github.com/go-logr/logr"
	ctrllog "sigs.k8s.io/controller-runtime/pkg/log"

	"fleetgate.dev/fleetgate/test/internal/fleet"
)

type settings struct {
	routes   int
	added    int
	churn    time.Duration
	profiles string
}

func main() {
	var s settings
	sizes := flag.String("routes", "1000,5000", "Numbers of routes, one run each")
	flag.IntVar(&s.added, "added", 30, "Routes to add one at a time")
	flag.DurationVar(&s.churn, "churn", 20*time.Second, "How long to change endpoints, twice a second")
	flag.StringVar(&s.profiles, "profiles", "", "Folder for fleetgate's CPU and heap profiles; taking them spoils the figures")
	flag.Parse()
	ctrllog.SetLogger(logr.Discard())
	if err := run(s, *sizes); err != nil {
		log.Fatal(err)
	}
}

func run(s settings, sizes string) error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	if s.added < 1 || s.churn < time.Second {
		return errors.New("-added must be at least 1, and -churn at least 1s")
	}
	var comparisons []comparison
	for size := range strings.SplitSeq(sizes, ",") {
		var err error
		if s.routes, err = strconv.Atoi(size); err != nil || s.routes < 1 {
			return fmt.Errorf("-routes: %q is not a positive number", size)
		}
		result, err := compare(ctx, s)
		if err != nil {
			return err
		}
		comparisons = append(comparisons, result)
	}
	fmt.Print(table(comparisons))
	return nil
}

type comparison struct {
	routes           int
	floor, fleetgate figures
}

// compare runs both controllers, each on a newly started API server with the same data.
func compare(ctx context.Context, s settings) (result comparison, err error) {
	floor, err := fleet.Build("./test/bench/floor")
	if err != nil {
		return result, err
	}
	fleetgate, err := fleet.Binary()
	if err != nil {
		return result, err
	}
	cluster, err := fleet.StartCluster(ctx, "bench", fleet.Options{Local: true})
	if err != nil {
		return result, err
	}
	defer func() { err = errors.Join(err, cluster.Close()) }()
	log.Printf("%d routes: creating the objects", s.routes)
	if err := populate(ctx, cluster, s); err != nil {
		return result, err
	}
	restore, err := cluster.Backup()
	if err != nil {
		return result, err
	}

	result.routes = s.routes
	profiler := newProfiler(s)
	for _, c := range []contender{
		{name: "floor", figures: &result.floor, command: []string{floor, "--kubeconfig=" + cluster.Kubeconfig}},
		{name: "fleetgate", figures: &result.fleetgate, publishes: true, profiler: profiler, command: []string{
			fleetgate, "serve", "--member=bench=" + cluster.Kubeconfig, "--pprof-bind-address=" + profiler.address,
			"--metrics-bind-address=0", "--health-probe-bind-address=0", "--workspace-bind-address=0",
		}},
	} {
		log.Printf("%d routes: measuring %s", s.routes, c.name)
		if err := restore(ctx); err != nil {
			return result, err
		}
		if err := c.measure(ctx, cluster, s); err != nil {
			return result, fmt.Errorf("%s: %w", c.name, err)
		}
	}
	return result, nil
}
