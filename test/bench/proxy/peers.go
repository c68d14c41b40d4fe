package main

import (
	"context"
	"fmt"
	"strings"
)

const (
	ours        = "fleetgate"
	nginx       = "nginx"
	traefik     = "Traefik"
	traefikFast = "Traefik, fast proxy"
)

// Each proxy keeps its connections to the backend, sets X-Forwarded-For, and writes no access log.
var contenders = []struct {
	name  string
	start func(context.Context, *lab, *instance) error
}{
	{ours, startAgent},
	{nginx, startNginx},
	{"HAProxy", startHAProxy},
	{traefik, startTraefik},
	{traefikFast, startTraefik},
}

// forEachHost repeats a text, with the number and the name of each host as its first and second argument.
func (i *instance) forEachHost(format string) string {
	var text strings.Builder
	for host := range i.hosts {
		fmt.Fprintf(&text, format+"\n", host, hostName(host))
	}
	return text.String()
}

func nginxConfig(dir, name, servers string) string {
	return fmt.Sprintf(`daemon off; master_process off; pid %[1]s/%[2]s.pid;
events { worker_connections 16384; }
http {
  access_log off; keepalive_requests 1000000000; server_names_hash_max_size 65536; server_names_hash_bucket_size 128;
  client_body_temp_path %[1]s; proxy_temp_path %[1]s; fastcgi_temp_path %[1]s; uwsgi_temp_path %[1]s; scgi_temp_path %[1]s;
  %[3]s
}`, dir, name, servers)
}

func startNginx(_ context.Context, l *lab, i *instance) (err error) {
	servers := fmt.Sprintf(`upstream backend { server %s; keepalive 128; keepalive_requests 1000000000; }
proxy_http_version 1.1; proxy_set_header Connection ""; proxy_set_header Host $host; proxy_set_header X-Forwarded-For $remote_addr;
server { listen %s:443 ssl http2; ssl_certificate %[3]s/tls.pem; ssl_certificate_key %[3]s/tls.pem; location / { proxy_pass http://backend; } }
`, backend, i.address, l.dir) + i.forEachHost("server { listen "+i.address+":80; server_name %[2]s; location / { proxy_pass http://backend; } }")
	i.pid, err = l.start(proxyCore, "usr/sbin/nginx", "-e", "stderr", "-c", l.write(i.address+".conf", nginxConfig(l.dir, i.address, servers)))
	return err
}

func startHAProxy(_ context.Context, l *lab, i *instance) (err error) {
	config := fmt.Sprintf(`global
  nbthread 1
  maxconn 4096
defaults
  mode http
  option forwardfor
  http-reuse always
  timeout connect 5s
  timeout client 1m
  timeout server 1m
frontend web
  bind %[1]s:80
  bind %[1]s:443 ssl crt %[2]s/tls.pem alpn h2
  use_backend %%[req.hdr(host),lower,map_str(%[3]s)]
`, i.address, l.dir, l.write(i.address+".map", i.forEachHost("%[2]s b%[1]d"))) + i.forEachHost("backend b%[1]d # %[2]s\n  server pod "+backend)
	i.pid, err = l.start(proxyCore, "usr/sbin/haproxy", "-db", "-f", l.write(i.address+".cfg", config))
	return err
}

func startTraefik(_ context.Context, l *lab, i *instance) (err error) {
	config := fmt.Sprintf("tls: {certificates: [{certFile: %[1]s/tls.pem, keyFile: %[1]s/tls.pem}]}\nhttp:\n routers:\n", l.dir) +
		"  secure: {rule: 'Host(`" + hostName(0) + "`)', entryPoints: [secure], service: s0, tls: {}}\n" +
		i.forEachHost("  r%[1]d: {rule: 'Host(`%[2]s`)', entryPoints: [web], service: s%[1]d}") + " services:\n" +
		i.forEachHost("  s%[1]d: {loadBalancer: {servers: [{url: 'http://"+backend+"'}]}} # %[2]s")
	args := []string{
		"--entrypoints.web.address=" + i.address + ":80", "--entrypoints.secure.address=" + i.address + ":443",
		"--providers.file.filename=" + l.write(i.address+".yaml", config), "--providers.file.watch=false",
		"--global.checknewversion=false", "--global.sendanonymoususage=false", "--log.level=ERROR",
	}
	if i.name == traefikFast {
		args = append(args, "--experimental.fastproxy=true")
	}
	i.pid, err = l.start(proxyCore, "conda/bin/traefik", args...)
	return err
}
