package stored

import (
	"github.com/cespare/xxhash/v2"

	"fleetgate.dev/fleetgate/pkg/internal/model/record"
)

// The weights that are sure to fit.
const (
	// MaxRecordWeight is for one route or certificate.
	MaxRecordWeight = 512 << 10
	// MaxShardWeight is for all those of one shard. A quarter more still leaves room for a proxy's listeners.
	MaxShardWeight = 704 << 10
)

// maxRatio keeps the text of a full shard below maxJSONBytes, however well it compresses.
const maxRatio = 32

// Weight returns the bytes that a record takes in a Secret.
func Weight(value *record.Record) int {
	text := marshal(value)
	return max(len(compressor().EncodeAll(text, nil)), len(text)/maxRatio)
}

// ShardIndex says which shard a route or certificate lies in, once a bundle has as many as it can have.
func ShardIndex(key string) int {
	return int(xxhash.Sum64String(key) & (1<<groups[configGroup].maxBits - 1))
}
