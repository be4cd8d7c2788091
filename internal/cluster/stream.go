package cluster

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/nats-io/nats.go/jetstream"
)

const (
	// jobLifetime clears away jobs that no worker came for. A submitter that is
	// still there sends them again.
	jobLifetime = time.Hour
	maxJobBytes = 4 << 10
	// maxSlots is the most jobs that run at once on one server.
	maxSlots = 1 << 16
	// A job takes about 300 bytes of the stream, whose size counts against the account's quota.
	mostStreamBytes, leastStreamBytes = 16 << 20, 64 << 10
)

// The codes of JetStream's errors that the client has no names for.
const (
	codeQuotaUsedUp    jetstream.ErrorCode = 10002
	codeNoStorage      jetstream.ErrorCode = 10047
	codeStreamTooLarge jetstream.ErrorCode = 10122
)

func hasCode(err error, codes ...jetstream.ErrorCode) bool {
	refusal, ok := errors.AsType[*jetstream.APIError](err)
	return ok && slices.Contains(codes, refusal.ErrorCode)
}

// ensureQueue makes the stream and the consumer if they are missing. It leaves
// existing ones as they are, so that an operator can give them replicas.
func (l *link) ensureQueue(ctx context.Context) (jetstream.Consumer, error) {
	ctx, cancel := context.WithTimeout(ctx, 2*connectTimeout)
	defer cancel()
	consumer, err := l.js.Consumer(ctx, streamName, consumerName)
	switch {
	case errors.Is(err, jetstream.ErrStreamNotFound):
		if err := l.createStream(ctx); err != nil {
			return nil, err
		}
	case !errors.Is(err, jetstream.ErrConsumerNotFound):
		return consumer, err
	}
	// There is no MaxDeliver, which would strand a job unseen: submitters count the tries.
	return l.js.CreateOrUpdateConsumer(ctx, streamName, jetstream.ConsumerConfig{
		Durable: consumerName, FilterSubject: jobSubject,
		AckPolicy: jetstream.AckExplicitPolicy, AckWait: l.deadline(), MaxAckPending: -1, MaxWaiting: maxSlots,
	})
}

// createStream gives the stream a size, as hosted accounts demand, and a smaller
// one where the account has little room.
func (l *link) createStream(ctx context.Context) error {
	for size := int64(mostStreamBytes); ; size /= 4 {
		_, err := l.js.CreateStream(ctx, jetstream.StreamConfig{
			Name: streamName, Subjects: []string{jobSubjects + "*"},
			Retention: jetstream.WorkQueuePolicy, MaxAge: jobLifetime, MaxMsgSize: maxJobBytes,
			// A full stream must refuse a job, not drop another in silence.
			MaxBytes: size, Discard: jetstream.DiscardNew,
		})
		if err == nil {
			return nil
		}
		// Another process may have made it meanwhile, and taken the room.
		if _, missing := l.js.Stream(ctx, streamName); missing == nil {
			return nil
		}
		if size <= leastStreamBytes || !hasCode(err, codeNoStorage, codeStreamTooLarge) {
			return err
		}
	}
}
