// Command gendocs rewrites the support table in a Markdown file, which is all that follows its marker.
package main

import (
	"fmt"
	"log"
	"os"
	"strings"

	"fleetgate.dev/fleetgate/pkg/reconciler/internal/support"
)

const marker = "<!-- make generate writes the rest of this page from pkg/reconciler/internal/support. -->\n"

func main() {
	page, err := os.ReadFile(os.Args[1])
	if err != nil {
		log.Fatal(err)
	}
	prose, _, found := strings.Cut(string(page), marker)
	if !found {
		log.Fatalf("%s lacks the line %s", os.Args[1], marker)
	}
	if err := os.WriteFile(os.Args[1], []byte(prose+marker+generated()), 0o644); err != nil {
		log.Fatal(err)
	}
}

func generated() string {
	var text strings.Builder
	escape := strings.NewReplacer("*", `\*`, `\`, `\\`).Replace
	text.WriteString("\n| Feature | Direct mode | Front door | Limit |\n|---|---|---|---|\n")
	for _, feature := range support.All() {
		fmt.Fprintf(&text, "| %s | %s | %s | %s |\n", escape(feature.Subject), feature.Direct, feature.FrontDoor, escape(feature.Limit))
	}
	text.WriteString("\n## supportedFeatures\n\nA GatewayClass in direct mode claims no feature. In front-door mode it claims these:\n\n")
	for _, claim := range support.Claims(true) {
		fmt.Fprintf(&text, "- %s\n", claim.Name)
	}
	return text.String()
}
