package cli

import (
	"fmt"
	"log/slog"
	"os"

	"github.com/go-logr/logr"
	"github.com/spf13/pflag"
	"k8s.io/klog/v2"
	ctrllog "sigs.k8s.io/controller-runtime/pkg/log"
)

// maxVerbosity stays below the levels at which client-go logs the bodies of requests, which hold keys and tokens.
const maxVerbosity = 5

type logFlags struct {
	format    string
	verbosity int
}

func (f *logFlags) register(flags *pflag.FlagSet) {
	flags.StringVar(&f.format, "log-format", "text", "Format of the log: text or json")
	flags.IntVarP(&f.verbosity, "verbosity", "v", 0, "Detail of the log, from 0 to 5")
}

// install makes the logger that the flags describe the one of every library.
func (f *logFlags) install() (logr.Logger, error) {
	if f.verbosity < 0 || f.verbosity > maxVerbosity {
		return logr.Logger{}, fmt.Errorf("--verbosity is %d; use 0 to %d", f.verbosity, maxVerbosity)
	}
	options := &slog.HandlerOptions{Level: slog.Level(-f.verbosity)}
	var handler slog.Handler
	switch f.format {
	case "text":
		handler = slog.NewTextHandler(os.Stderr, options)
	case "json":
		handler = slog.NewJSONHandler(os.Stderr, options)
	default:
		return logr.Logger{}, fmt.Errorf("--log-format is %q; use text or json", f.format)
	}
	log := logr.FromSlogHandler(handler)
	slog.SetDefault(slog.New(handler))
	ctrllog.SetLogger(log)
	klog.SetLogger(log)
	return log, nil
}
