// Command nameserver takes the place of the conformance suite's CoreDNS, which a UDPRoute test expects to answer.
// It gives every query on port 53 an empty reply. It ignores the suite's Corefile, which forwards to public resolvers.
package main

import (
	"log"

	"github.com/miekg/dns"
)

func main() {
	log.Fatal(dns.ListenAndServe(":53", "udp", dns.HandlerFunc(func(w dns.ResponseWriter, query *dns.Msg) {
		if err := w.WriteMsg(new(dns.Msg).SetReply(query)); err != nil {
			log.Print(err)
		}
	})))
}
