package main

import (
	"context"
	"crypto/rand"
	"encoding/base64"
	"errors"
	"fmt"
	"slices"
	"strings"
)

// input is what another tenant does.
type input struct {
	name string
	// These are created in this order: the hub's objects, the member's obstacles, and its other objects.
	hub, obstacles, objects []string
	// kubectl is run in the member once the obstacles exist.
	kubectl []string
}

const (
	gatewayAPI = "gateway.networking.k8s.io/v1"
	toWeb      = "backendRefs: [{name: web, port: 80}]"
)

var crowdNamespaces = each("crowd-%d", 25)

func (b *bench) inputs() []input {
	var crowd, noisyRules []string
	for _, namespace := range crowdNamespaces {
		crowd = append(crowd, ingress(namespace, "shared", paths("/a-path-of-thirty-letters-%03d", 135)))
	}
	for _, path := range each("/p%d", 16) {
		noisyRules = append(noisyRules, fmt.Sprintf("{matches: [{path: {value: %s}}], %s, %s}", path, setHeaders(20, noise), toWeb))
	}
	other := func(spec string) []string { return []string{route("other", "input", spec)} }
	const host = "hostnames: [other.test], "
	return []input{
		{name: "A number that overflows its Go type", objects: other(host +
			"rules: [{filters: [{type: CORS, cors: {allowOrigins: ['https://a.test'], maxAge: 31536000000}}], " + toWeb + "}]")},
		{name: "A tenant that fills dwara's path budget", objects: crowd,
			hub: []string{tenant("crowd", "clusterSelector: {}, namespaces: {names: ["+strings.Join(crowdNamespaces, ", ")+"]}")}},
		{name: "A rule that expands to 270 MB", objects: other(fmt.Sprintf("hostnames: %s, rules: [{matches: %s, %s, %s}]",
			list("h%d.other.test", 16), list("{path: {value: /p%d}}", 64), setHeaders(64, func() string { return strings.Repeat("v", 4096) }), toWeb))},
		{name: "An Ingress with 10,000 paths", objects: []string{ingress("other", "shared", paths("/path-%d", 10_000))}},
		{name: "An Ingress with 20,000 missing Secrets", objects: []string{ingress("other", "own", paths("/%d", 1), "tls: "+list("{secretName: s%d}", 20_000))}},
		{name: "1.3 MB of random header values", objects: other(host + "rules: [" + strings.Join(noisyRules, ", ") + "]")},
		{name: "A TLSRoute named like a placeholder", objects: []string{object(gatewayAPI, "TLSRoute", "other", "fleetgate-digest-to-come",
			"spec: {parentRefs: [{namespace: infra, name: edge}], "+host+"rules: [{"+toWeb+"}]}")}},
		{name: "A Secret webhook that hangs, with 7 Gateways", obstacles: []string{b.hangingWebhook()}, objects: gateways("hung", 7)},
		{name: "A full quota, with 101 Gateways", objects: gateways("full", 101),
			obstacles: []string{object("v1", "ResourceQuota", "full", "quota", "spec: {hard: {secrets: '0'}}")},
			// No controller runs that would fill in the status.
			kubectl: []string{"patch", "resourcequota", "quota", "--namespace=full", "--subresource=status", "--type=merge",
				`--patch={"status": {"hard": {"secrets": "0"}, "used": {"secrets": "0"}}}`}},
		{name: "A Secret that answers 403", obstacles: []string{object("v1", "Secret", "other", "forbidden", "")},
			objects: []string{ingress("other", "own", paths("/%d", 1), "tls: [{secretName: forbidden}]")}},
		{name: "A path of 1,024 characters", objects: other(host + "rules: [{matches: [{path: {value: /" + strings.Repeat("x", 1023) + "}}], " + toWeb + "}]")},
		{name: "A Tenant that selects no cluster", hub: []string{tenant("away", "namespaces: {names: [away]}, hostnames: "+list("h%d.away.test", 16))}},
		{name: "A retry with a timeout of 15 minutes", objects: other(host + "rules: [{retry: {attempts: 2}, timeouts: {request: 15m}, " + toWeb + "}]")},
		// This comes last, since the CRD never returns.
		{name: "A CRD whose deletion a finalizer holds", kubectl: []string{"delete", "crd", "udproutes.gateway.networking.k8s.io", "--wait=false"},
			obstacles: []string{`{apiVersion: ` + gatewayAPI + `, kind: UDPRoute, metadata: {namespace: other, name: held, finalizers: [example.com/hold]},
  spec: {rules: [{` + toWeb + `}]}}`}},
	}
}

// start creates an input's objects, and returns the function that deletes them.
func (b *bench) start(ctx context.Context, in input) (undo func() error, err error) {
	inHub, err := create(ctx, b.fleet.Hub, in.hub)
	if err != nil {
		return nil, err
	}
	obstacles, err := create(ctx, b.member, in.obstacles)
	if err == nil && in.kubectl != nil {
		_, err = b.member.Kubectl(ctx, in.kubectl...)
	}
	if err != nil {
		return nil, err
	}
	objects, err := create(ctx, b.member, in.objects)
	return func() error {
		return errors.Join(remove(ctx, b.member, slices.Concat(objects, obstacles)), remove(ctx, b.fleet.Hub, inHub))
	}, err
}

func (b *bench) hangingWebhook() string {
	return object("admissionregistration.k8s.io/v1", "ValidatingWebhookConfiguration", "", "hangs", `webhooks: [{
  name: hangs.example.com, clientConfig: {url: "https://`+b.webhook.Addr().String()+`/"}, timeoutSeconds: 30,
  sideEffects: None, admissionReviewVersions: [v1], namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: hung}},
  rules: [{apiGroups: [""], apiVersions: [v1], resources: [secrets], operations: [CREATE, UPDATE]}]}]`)
}

func each(format string, count int) []string {
	texts := make([]string, count)
	for i := range texts {
		texts[i] = fmt.Sprintf(format, i)
	}
	return texts
}

func list(format string, count int) string {
	return "[" + strings.Join(each(format, count), ", ") + "]"
}

func object(apiVersion, kind, namespace, name, fields string) string {
	return fmt.Sprintf("{apiVersion: %s, kind: %s, metadata: {namespace: %q, name: %q}, %s}", apiVersion, kind, namespace, name, fields)
}

func tenant(name, spec string) string {
	return object("fleetgate.dev/v1alpha1", "Tenant", "", name, "spec: {"+spec+"}")
}

func route(namespace, name, spec string) string {
	return object(gatewayAPI, "HTTPRoute", namespace, name, "spec: {parentRefs: [{namespace: infra, name: edge}], "+spec+"}")
}

func gateways(namespace string, count int) []string {
	return each(object(gatewayAPI, "Gateway", namespace, "g%d", "spec: {gatewayClassName: fleetgate, listeners: [{name: http, port: 80, protocol: HTTP}]}"), count)
}

func ingress(namespace, class, paths string, more ...string) string {
	return object("networking.k8s.io/v1", "Ingress", namespace, "input",
		fmt.Sprintf("spec: {ingressClassName: %s, rules: [{host: %s.test, http: {paths: %s}}], %s}", class, namespace, paths, strings.Join(more, ", ")))
}

func paths(format string, count int) string {
	return list("{path: "+format+", pathType: Prefix, backend: {service: {name: web, port: {number: 80}}}}", count)
}

// slice has one pod. Only the bystander's is dialled, in the proxy's own network namespace.
func slice(namespace, address string) string {
	return `{apiVersion: discovery.k8s.io/v1, kind: EndpointSlice, addressType: IPv4, ports: [{port: 8080}], endpoints: [{addresses: [` + address + `]}],
  metadata: {namespace: ` + namespace + `, name: web, labels: {kubernetes.io/service-name: web}}}`
}

// setHeaders spreads the headers over four lists, since each holds 16.
func setHeaders(count int, value func() string) string {
	headers := each("{name: x-%d, value: ", count)
	for i := range headers {
		headers[i] += value() + "}"
	}
	var lists []any
	for chunk := range slices.Chunk(headers, count/4) {
		lists = append(lists, strings.Join(chunk, ", "))
	}
	return fmt.Sprintf(`filters: [{type: RequestHeaderModifier, requestHeaderModifier: {set: [%s], add: [%s]}},
  {type: ResponseHeaderModifier, responseHeaderModifier: {set: [%s], add: [%s]}}]`, lists...)
}

// noise returns 4 KiB that hardly compress.
func noise() string {
	raw := make([]byte, 3<<10)
	_, _ = rand.Read(raw) // It never fails.
	return `"` + base64.StdEncoding.EncodeToString(raw) + `"`
}
