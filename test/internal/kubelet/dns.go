package kubelet

import (
	"context"
	"net"
	"net/netip"
	"strings"

	"github.com/miekg/dns"
)

const clusterDomain = "cluster.local"

// serveDNS answers for SERVICE.NAMESPACE.svc.cluster.local. No other name exists.
func (k *Kubelet) serveDNS(context.Context) error {
	socket, err := k.network.ListenPacket("udp", netip.AddrPortFrom(nodeIP, 53).String())
	if err != nil {
		return err
	}
	k.cleanups = append(k.cleanups, func() { socket.Close() })
	go func() { _ = dns.ActivateAndServe(nil, socket, dns.HandlerFunc(k.answer)) }() // It ends when the socket is closed.
	return nil
}

func (k *Kubelet) answer(w dns.ResponseWriter, query *dns.Msg) {
	question, reply := query.Question[0], new(dns.Msg).SetReply(query)
	reply.Authoritative = true
	addresses := k.resolve(strings.ToLower(question.Name))
	if len(addresses) == 0 {
		reply.Rcode = dns.RcodeNameError
	}
	for _, address := range addresses {
		if question.Qtype == dns.TypeA {
			reply.Answer = append(reply.Answer, &dns.A{Hdr: dns.RR_Header{Name: question.Name, Rrtype: dns.TypeA, Class: dns.ClassINET}, A: address})
		}
	}
	_ = w.WriteMsg(reply)
}

func (k *Kubelet) resolve(name string) (addresses []net.IP) {
	name, inCluster := strings.CutSuffix(name, ".svc."+clusterDomain+".")
	name, namespace, _ := strings.Cut(name, ".")
	service, err := k.services.Services(namespace).Get(name)
	if !inCluster || err != nil {
		return nil
	}
	if ip := net.ParseIP(service.Spec.ClusterIP); ip != nil {
		return []net.IP{ip}
	}
	if ports := service.Spec.Ports; len(ports) > 0 { // A headless Service's name stands for its pods.
		for _, endpoint := range k.endpoints(servicePort{namespace, name, ports[0].Name}) {
			addresses = append(addresses, endpoint.Addr().AsSlice())
		}
	}
	return addresses
}
