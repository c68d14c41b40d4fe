package main

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
)

// releaseVersion is what a Git tag, an image tag and a chart version all allow.
var releaseVersion = regexp.MustCompile(`^v\d+\.\d+\.\d+(-[0-9A-Za-z.-]+)?$`)

func checkVersion(version string) error {
	if version != "" && !releaseVersion.MatchString(version) {
		return fmt.Errorf("version %q is not of the form v1.2.3 or v1.2.3-rc.1", version)
	}
	return nil
}

// tag names the release in files and images. Without a version it is the appVersion of the chart in the checkout.
func (r release) tag() string { return cmp.Or(r.version, "devel") }

// dist writes an archive for each platform, the chart, and their checksums.
func (r release) dist(checkout, helm string) error {
	names, err := r.writeArchives(checkout)
	if err != nil {
		return err
	}
	chartVersion := cmp.Or(strings.TrimPrefix(r.version, "v"), "0.0.0-devel")
	pack := exec.Command(helm, "package", filepath.Join(checkout, "hack", "chart", "fleetgate"),
		"--version", chartVersion, "--app-version", r.tag(), "--destination", r.out)
	if output, err := pack.CombinedOutput(); err != nil {
		return fmt.Errorf("package the chart: %w\n%s", err, output)
	}
	return r.writeChecksums(append(names, "fleetgate-"+chartVersion+".tgz"))
}

func (r release) writeArchives(checkout string) (names []string, _ error) {
	licence, err := os.ReadFile(filepath.Join(checkout, "LICENSE"))
	if err != nil {
		return nil, err
	}
	for _, platform := range r.platforms {
		program, err := r.compile(platform)
		if err != nil {
			return nil, err
		}
		content, err := archive(
			file{name: "fleetgate", mode: 0o755, content: program},
			file{name: "kubectl-fleetgate", mode: 0o777, target: "fleetgate"},
			file{name: "kubectl_complete-fleetgate", mode: 0o777, target: "fleetgate"},
			file{name: "LICENSE", mode: 0o644, content: licence})
		if err != nil {
			return nil, err
		}
		name := fmt.Sprintf("fleetgate-%s-%s-%s.tar.gz", r.tag(), platform.OS, platform.Architecture)
		if err := os.WriteFile(filepath.Join(r.out, name), content, 0o644); err != nil {
			return nil, err
		}
		names = append(names, name)
	}
	return names, nil
}

func (r release) writeChecksums(names []string) error {
	var sums []byte
	for _, name := range names {
		content, err := os.ReadFile(filepath.Join(r.out, name))
		if err != nil {
			return err
		}
		sums = fmt.Appendf(sums, "%x  %s\n", sha256.Sum256(content), name)
		log.Print("Wrote ", filepath.Join(r.out, name))
	}
	return os.WriteFile(filepath.Join(r.out, "SHA256SUMS"), sums, 0o644)
}
