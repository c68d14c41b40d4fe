package dwara

import (
	"cmp"
	"math"
	"net"
	"strconv"
	"strings"
)

// maxRingWeight is what fits in the ip_hash ring: 160 points for each unit of weight, and 65,536 points.
const maxRingWeight = 409

func (v *validator) service(s *Service) {
	v.enter("service", s.Name)
	v.require((s.Upstream == "") != (s.Split == nil), "upstream", "exactly one of upstream and split is required")
	if s.Upstream != "" {
		refer(v, "upstream", v.upstreams, s.Upstream)
	}
	if s.Split != nil {
		v.split(s.Split.Targets)
	}
	if s.Sticky != nil {
		v.require(isToken(s.Sticky.Cookie), "sticky.cookie", "must be a token")
		v.between("sticky.ttl_s", s.Sticky.TTLS, 0, 2_592_000)
	}
	refer(v, "policies", v.policies, s.Policies...)
	v.authorization(s.Authorization)
}

func (v *validator) split(targets []SplitTarget) {
	names := mapped(targets, func(target SplitTarget) string { return target.Upstream })
	refer(v, "split.targets", v.upstreams, names...)
	distinct(v, "split.targets", names)
	v.between("split.targets: count", len(targets), 2, 8)
	sum := 0
	for _, target := range targets {
		v.between("split.targets.weight", target.Weight, 0, maxU32)
		sum += target.Weight
	}
	v.between("split.targets: sum of weights", sum, 1, 100_000)
}

func (v *validator) upstream(u *Upstream) {
	v.enter("upstream", u.Name)
	v.oneOf("protocol", u.Protocol, "", UpstreamHTTP1, UpstreamH2C, UpstreamHTTPS, UpstreamHTTP2)
	v.oneOf("load_balancer", u.LoadBalancer, "",
		BalancerRoundRobin, BalancerLeastRequests, BalancerRandom, BalancerIPHash, BalancerMaglev, BalancerPeakEWMA)
	v.between("connection_cap", u.ConnectionCap, 0, maxU32)
	v.between("max_pending", u.MaxPending, 0, maxU32)
	v.between("slow_start_ms", u.SlowStartMS, 0, 600_000)
	v.endpoints(u)
	v.hashOn(u)
	v.upstreamTLS(u)
	v.timeouts(u.Timeouts)
	v.retries(u.Retries)
	v.health(u.Health)
	if u.ActiveHealth != nil {
		v.require(u.Health != nil, "active_health", "needs health")
		v.activeHealth(u.ActiveHealth)
	}
}

func (v *validator) endpoints(u *Upstream) {
	v.require(len(u.Endpoints) > 0, "endpoints", "must not be empty")
	sum := 0
	for _, e := range u.Endpoints {
		v.require(!isBlank(e.Address), "endpoints.address", "must not be blank")
		v.between("endpoints.port", e.Port, 0, math.MaxUint16)
		v.between("endpoints.weight", e.Weight, 0, maxU32)
		sum += cmp.Or(e.Weight, 1)
	}
	distinct(v, "endpoints", mapped(u.Endpoints, Endpoint.String))
	if u.LoadBalancer == BalancerIPHash {
		v.between("endpoints: sum of weights under ip_hash", sum, 0, maxRingWeight)
	}
}

// String returns the endpoint as address:port, which is also the Host that its backend receives.
func (e Endpoint) String() string { return net.JoinHostPort(e.Address, strconv.Itoa(e.Port)) }

func (v *validator) hashOn(u *Upstream) {
	h := u.HashOn
	if h == nil {
		return
	}
	v.require(u.LoadBalancer == BalancerIPHash || u.LoadBalancer == BalancerMaglev, "hash_on", "needs ip_hash or maglev")
	v.oneOf("hash_on.type", h.Type, HashOnClientIP, HashOnCookie, HashOnHeader)
	v.require((h.Type == HashOnCookie) != isBlank(h.Cookie), "hash_on.cookie", "is for type cookie, which needs it")
	v.require((h.Type == HashOnHeader) != isBlank(h.Header), "hash_on.header", "is for type header, which needs it")
}

func (u *Upstream) usesTLS() bool { return u.Protocol == UpstreamHTTPS || u.Protocol == UpstreamHTTP2 }

func (v *validator) upstreamTLS(u *Upstream) {
	if u.TrustedCAFile != "" || u.UseSystemRoots || u.MTLS != nil {
		v.require(u.usesTLS(), "protocol", "must be https or http2 with trusted_ca_file, use_system_roots or mtls")
	}
	v.require(u.TrustedCAFile == "" || !u.UseSystemRoots, "use_system_roots", "does not go with trusted_ca_file")
	if u.MTLS != nil {
		v.require(!isBlank(u.MTLS.ClientCertFile) && !isBlank(u.MTLS.ClientKeyFile), "mtls", "needs both paths")
	}
}

func (v *validator) timeouts(t *Timeouts) {
	if t == nil {
		return
	}
	v.between("timeouts", min(t.ConnectMS, t.ReadMS, t.WriteMS), 0, maxU64)
	if t.HappyEyeballsMS != nil {
		v.between("timeouts.happy_eyeballs_ms", *t.HappyEyeballsMS, 0, 600_000)
	}
}

func (v *validator) retries(r *Retries) {
	if r == nil {
		return
	}
	v.between("retries", min(r.BackoffBaseMS, r.BufferMaxBytes), 0, maxU64)
	v.between("retries.total_deadline_ms", r.TotalDeadlineMS, 0, 600_000)
	v.between("retries.attempts", r.Attempts, 0, 10)
	v.between("retries.budget_percent", r.BudgetPercent, 0, 100)
	v.require(cmp.Or(r.BackoffCapMS, 250) >= cmp.Or(r.BackoffBaseMS, 25),
		"retries.backoff_cap_ms", "must be at least backoff_base_ms; its default is 250")
	for _, status := range r.RetryStatuses {
		v.between("retries.retry_statuses", status, 400, 599)
	}
}

func (v *validator) health(h *Health) {
	if h == nil {
		return
	}
	v.between("health", min(h.WindowMS, h.EjectMS), 0, maxU64)
	for _, count := range []int{h.ConsecutiveFailures, h.FailureMinVolume, h.HalfOpenProbes} {
		v.between("health", count, 0, maxU32)
	}
	v.require(h.FailureRatio >= 0 && h.FailureRatio <= 1, "health.failure_ratio", "must be above 0 and at most 1")
}

func (v *validator) activeHealth(h *ActiveHealth) {
	v.oneOf("active_health.kind", h.Kind, "", "http", "http2", "tcp")
	v.require(h.Kind == "tcp" || strings.HasPrefix(cmp.Or(h.Path, "/"), "/"), "active_health.path", `must begin with "/"`)
	interval := cmp.Or(h.IntervalMS, 5000)
	v.between("active_health.timeout_ms", cmp.Or(h.TimeoutMS, 2000), 1, interval)
	v.between("active_health.jitter_ms", *cmp.Or(h.JitterMS, new(500)), 0, interval)
	v.between("active_health.success_threshold", h.SuccessThreshold, 0, maxU32)
	v.between("active_health.failure_threshold", h.FailureThreshold, 0, maxU32)
}
