package lower

import (
	"net/http"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/http/httpguts"

	"fleetgate.dev/fleetgate/pkg/internal/model/record"
	"fleetgate.dev/fleetgate/pkg/internal/model/table"
	"fleetgate.dev/fleetgate/pkg/reconciler/internal/support"
)

var (
	// A browser allows these whatever a preflight says.
	safelistedMethods = []string{http.MethodGet, http.MethodHead, http.MethodPost}
	allMethods        = append(safelistedMethods[:3:3], http.MethodPut, http.MethodPatch, http.MethodDelete, http.MethodOptions)

	exactOrigin = regexp.MustCompile(`^https?://[a-z0-9-]+(\.[a-z0-9-]+)*(:([1-9][0-9]{0,3}|[1-5][0-9]{4}|6[0-4][0-9]{3}|65[0-4][0-9]{2}|655[0-2][0-9]|6553[0-5]))?$`)
)

func (l *lowering) cors(filter *table.CORS) *record.CORS {
	if filter == nil {
		return nil
	}
	l.use(support.CORSPreflight)
	cors := &record.CORS{
		Origins:       l.origins(filter.Origins),
		Methods:       l.tokens(filter.Methods),
		Headers:       l.tokens(filter.Headers),
		ExposeHeaders: l.tokens(filter.ExposeHeaders),
		Credentials:   filter.Credentials,
		MaxAgeSeconds: filter.MaxAgeSeconds,
	}
	switch {
	case len(cors.Methods) == 0:
		cors.Methods = safelistedMethods
	case slices.Contains(cors.Methods, "*"):
		cors.Methods = allMethods
	}
	if slices.Contains(cors.ExposeHeaders, "*") || cors.Credentials && slices.Contains(slices.Concat(cors.Origins, cors.Headers), "*") {
		l.use(support.CORSWildcard)
	}
	return cors
}

func (l *lowering) origins(origins []string) (lowered []string) {
	if slices.Contains(origins, "*") {
		return []string{"*"}
	}
	for _, origin := range origins {
		text := strings.ToLower(origin)
		if strings.Contains(text, "*") {
			l.use(support.CORSWildcard)
		} else if !exactOrigin.MatchString(text) {
			l.refuse("%q is not an http or https origin", shorten(text))
		}
		lowered = append(lowered, text)
	}
	return lowered
}

func (l *lowering) tokens(list []string) []string {
	for _, token := range list {
		if !httpguts.ValidHeaderFieldName(token) {
			l.refuse("CORS: %q is not a name", shorten(token))
		}
	}
	return list
}
