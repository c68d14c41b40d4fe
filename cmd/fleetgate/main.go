// Command fleetgate runs the ingress of a fleet of Kubernetes clusters.
package main

import (
	"os"

	"fleetgate.dev/fleetgate/pkg/cli"
)

func main() {
	os.Exit(cli.Main())
}
