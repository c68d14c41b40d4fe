// Package dwara models the configuration of the dwara gateway (github.com/ShristiLabs/dwara): the part that fleetgate writes.
//
// [Config.Encode] and [Parse] convert between a [Config] and its file. [Config.Validate] finds what would make dwara
// reject that file; one bad entry rejects all of it. A [Router] tells which route takes a request and what it does to it.
//
// A zero field is left out of the file, so dwara's default applies. A field is a pointer where zero and absent differ.
//
// The model comes from reading dwara's source. It has not been compared with a running dwara.
package dwara
