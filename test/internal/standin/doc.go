// Package standin imitates the dwara gateway for tests. It is never shipped, and it is not dwara: it follows a reading
// of dwara's source, faults included, and must gain nothing that dwara lacks.
//
// The faults that it keeps on purpose:
//   - A host criterion sees only a Host header, which an HTTP/2 request does not have.
//   - /healthz, /readyz and /metrics never reach a route.
//   - The backend gets its own address as Host, unless a plugin sets another. Over HTTP/2 it is the authority even then.
//   - Server names match exactly, so a wildcard never does.
//   - Only an event on the config file's own name reloads it, so an update of a mounted volume does not.
//   - A reload changes neither certificates, nor where a TCP listener relays to, nor anything about UDP.
//   - A listener that cannot open is logged, and the process goes on without it.
//   - The command does not exit on SIGTERM if it has a UDP listener.
//
// It rejects a config that uses something it does not imitate: the admin API, rate limits, WebSocket restrictions,
// health checks, slow start, the load-aware balancers and plugin phases other than request_headers.
//
// The tests of this package are a contract. With DWARA_BIN set they run against that binary instead.
package standin
