package fleet

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"sync"
)

// ReleasedCommit is the first release, whose agents, charts and stored objects every later one must work with.
const ReleasedCommit = "7e904ed"

// Released returns the path of a fleetgate that is built from ReleasedCommit, which the checkout's history must have.
var Released = sync.OnceValues(func() (string, error) {
	unlock, err := lock("released")
	if err != nil {
		return "", err
	}
	defer unlock()
	program := filepath.Join(buildFolder(), ReleasedCommit, "fleetgate")
	if _, err := os.Stat(program); err == nil {
		return program, nil
	}
	source, err := os.MkdirTemp("", "fleetgate-released-")
	if err != nil {
		return "", err
	}
	defer os.RemoveAll(source)
	ctx := context.Background()
	if _, err := Run(Command(ctx, "bash", "-o", "pipefail", "-c", `git -C "$1" archive "$2" | tar -x -C "$3"`, "", Root(), ReleasedCommit, source)); err != nil {
		return "", fmt.Errorf("check out %s: %w", ReleasedCommit, err)
	}
	if _, err := goCommand(ctx, "build", "-C", source, "-ldflags=-w", "-o", program, "./cmd/fleetgate"); err != nil {
		return "", fmt.Errorf("build %s: %w", ReleasedCommit, err)
	}
	return program, nil
})
