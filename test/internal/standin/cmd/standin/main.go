// Command standin imitates the dwara gateway for tests. Like dwara it takes no arguments, and reads $DWARA_CONFIG.
package main

import (
	"os"
	"os/signal"
	"syscall"

	"fleetgate.dev/fleetgate/test/internal/standin"
)

func main() {
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, syscall.SIGHUP, syscall.SIGTERM, os.Interrupt)
	server, err := standin.Start(standin.Options{Config: os.Getenv("DWARA_CONFIG"), Log: os.Stdout, Getenv: os.Getenv})
	if err != nil {
		os.Exit(1) // Start has logged why.
	}
	for <-signals == syscall.SIGHUP {
		server.Reload()
	}
	server.Drain()
}
