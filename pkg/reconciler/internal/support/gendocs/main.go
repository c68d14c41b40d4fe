// Command gendocs rewrites the support table in a Markdown file, which is all that follows its marker.
package main

import (
	"fmt"
	"log"
	"os"
	"slices"
	"strings"

	"fleetgate.dev/fleetgate/pkg/internal/model/table"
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
	text.WriteString("\n| Feature | Built-in | dwara, front door | dwara, direct | Limit |\n|---|---|---|---|---|\n")
	for _, feature := range support.All() {
		fmt.Fprintf(&text, "| %s | %s | %s | %s | %s |\n",
			escape(feature.Subject), feature.Builtin, feature.FrontDoor, feature.Direct, escape(feature.Limit))
	}
	text.WriteString("\n## supportedFeatures\n\nA GatewayClass in direct mode claims no feature. In the other modes it claims these:\n\n")
	for _, claim := range support.Claims(table.Builtin) {
		if slices.Contains(support.Claims(table.FrontDoor), claim) {
			fmt.Fprintf(&text, "- %s\n", claim.Name)
		} else {
			fmt.Fprintf(&text, "- %s (built-in only)\n", claim.Name)
		}
	}
	return text.String()
}
