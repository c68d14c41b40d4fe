// Command release builds the container image and the release archives, without Docker. make image and make dist run it.
package main

import (
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	v1 "github.com/google/go-containerregistry/pkg/v1"
)

// release is one version, built for some platforms into a folder.
type release struct {
	version   string
	platforms []v1.Platform
	out       string
	// compile returns the program for a platform.
	compile func(v1.Platform) ([]byte, error)
}

func main() {
	log.SetFlags(0)
	if err := run(); err != nil {
		log.Fatal("release: ", err)
	}
}

func run() (err error) {
	var r release
	flag.StringVar(&r.version, "version", "", "the version, such as v1.2.3; if empty, the program reports what Go recorded")
	flag.StringVar(&r.out, "out", "dist", "the folder to write to")
	platforms := flag.String("platforms", "", "OS/ARCH, separated by commas")
	repository := flag.String("repository", "fleetgate.local/fleetgate", "the image's repository")
	mainPackage := flag.String("package", "./cmd/fleetgate", "the program to build")
	push := flag.Bool("push", false, "push the image, with Docker's credentials")
	helm := flag.String("helm", "helm", "the path of Helm")
	flag.Parse()

	if err := checkVersion(r.version); err != nil {
		return err
	}
	if r.platforms, err = parsePlatforms(*platforms); err != nil {
		return err
	}
	r.compile = func(platform v1.Platform) ([]byte, error) { return compile(*mainPackage, r.version, platform) }
	if err := os.MkdirAll(r.out, 0o755); err != nil {
		return err
	}
	switch flag.Arg(0) {
	case "image":
		return r.image(*repository, filepath.Base(*mainPackage), *push)
	case "dist":
		return r.dist(".", *helm)
	}
	return errors.New("usage: release [FLAGS] image|dist")
}

func parsePlatforms(list string) ([]v1.Platform, error) {
	var platforms []v1.Platform
	for text := range strings.SplitSeq(list, ",") {
		system, architecture, _ := strings.Cut(text, "/")
		if system == "" || architecture == "" {
			return nil, fmt.Errorf("platform %q is not OS/ARCH", text)
		}
		platforms = append(platforms, v1.Platform{OS: system, Architecture: architecture})
	}
	return platforms, nil
}

func compile(mainPackage, version string, platform v1.Platform) ([]byte, error) {
	dir, err := os.MkdirTemp("", "fleetgate-release-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	log.Printf("Building %s for %s", mainPackage, platform)
	program := filepath.Join(dir, "program")
	flags := "-ldflags=-s -w -X fleetgate.dev/fleetgate/pkg/internal/base/version.release=" + version
	build := exec.Command("go", "build", "-trimpath", flags, "-o", program, mainPackage)
	build.Env = append(os.Environ(), "CGO_ENABLED=0", "GOOS="+platform.OS, "GOARCH="+platform.Architecture)
	if output, err := build.CombinedOutput(); err != nil {
		return nil, fmt.Errorf("build for %s: %w\n%s", platform, err, output)
	}
	return os.ReadFile(program)
}
