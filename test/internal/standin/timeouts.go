package standin

import (
	"context"
	"io"
	"strconv"
	"time"
)

func sleep(ctx context.Context, duration time.Duration) {
	select {
	case <-ctx.Done():
	case <-time.After(duration):
	}
}

var grpcUnits = map[byte]time.Duration{
	'H': time.Hour, 'M': time.Minute, 'S': time.Second, 'm': time.Millisecond, 'u': time.Microsecond, 'n': time.Nanosecond,
}

// grpcTimeout reads a grpc-timeout header. It returns zero for anything else.
func grpcTimeout(value string) time.Duration {
	if value == "" {
		return 0
	}
	count, _ := strconv.Atoi(value[:len(value)-1])
	return time.Duration(count) * grpcUnits[value[len(value)-1]]
}

// limitGaps calls expired when one read waits longer than gap. A gap of zero is no limit.
func limitGaps(body io.ReadCloser, gap time.Duration, expired func()) io.ReadCloser {
	if gap == 0 {
		return body
	}
	return gapLimitedBody{body, gap, expired}
}

type gapLimitedBody struct {
	io.ReadCloser
	gap     time.Duration
	expired func()
}

func (b gapLimitedBody) Read(p []byte) (int, error) {
	defer time.AfterFunc(b.gap, b.expired).Stop()
	return b.ReadCloser.Read(p)
}
