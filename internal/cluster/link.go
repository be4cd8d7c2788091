package cluster

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"sync/atomic"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
)

const (
	connectTimeout = 3 * time.Second
	// jobLifetime clears away jobs that no worker came for. A submitter that is
	// still there sends them again.
	jobLifetime = time.Hour
	maxJobBytes = 4 << 10
	// maxSlots is the most jobs that run at once on one server.
	maxSlots = 1 << 16
)

// link is a connection to the queue that mends itself.
type link struct {
	Config
	// name is this process's own, and address the server's without credentials.
	name, address string
	conn          *nats.Conn
	js            jetstream.JetStream
	// connected is when the connection was last made again.
	connected atomic.Pointer[time.Time]
	// closed ends when the connection is given up for good.
	closed context.Context
}

func dial(ctx context.Context, config Config, role string) (*link, error) {
	address, err := config.servers()
	if err != nil {
		return nil, err
	}
	l := &link{Config: config, name: rand.Text(), address: address}
	l.connected.Store(new(time.Time))
	if err := l.connect(role); err != nil {
		return nil, fmt.Errorf("cannot connect to the queue at %s: %w", address, explain(err))
	}
	if _, err := l.ensureQueue(ctx); err != nil {
		l.conn.Close()
		return nil, fmt.Errorf("cannot set up the queue at %s: %w", address, explain(err))
	}
	return l, nil
}

func explain(err error) error {
	switch {
	case errors.Is(err, nats.ErrNoServers):
		return errors.New("no server answers there; start one with nats-server -js")
	case errors.Is(err, nats.ErrAuthorization):
		return errors.New("the server refused the credentials, or needs some")
	case isCertificateRefusal(err):
		return fmt.Errorf("the server refused the client certificate, or needs one (%w)", err)
	case errors.Is(err, jetstream.ErrJetStreamNotEnabledForAccount):
		return errors.New("the account may not use JetStream; its operator must give it storage")
	case errors.Is(err, nats.ErrNoResponders), errors.Is(err, jetstream.ErrJetStreamNotEnabled):
		return errors.New("the server has no JetStream; start it with nats-server -js")
	}
	return err
}

func (l *link) connect(role string) error {
	options, err := l.security()
	if err != nil {
		return err
	}
	closed, giveUp := context.WithCancel(context.Background())
	l.closed = closed
	l.conn, err = nats.Connect(l.URL, append(options,
		nats.Name("uttt-analyze "+role), nats.Timeout(connectTimeout), nats.NoEcho(),
		nats.MaxReconnects(-1), nats.ReconnectWait(l.beat()/4), nats.ReconnectJitter(l.beat()/4, l.beat()),
		nats.PingInterval(2*l.deadline()),
		// What could not be sent is sent afresh, not late.
		nats.ReconnectBufSize(-1),
		nats.DisconnectErrHandler(func(conn *nats.Conn, _ error) {
			if !conn.IsClosed() {
				l.notifyf("lost the queue at %s; trying again", l.address)
			}
		}),
		nats.ReconnectHandler(func(*nats.Conn) {
			l.connected.Store(new(time.Now()))
			l.notifyf("the queue at %s is back", l.address)
		}),
		nats.ErrorHandler(func(_ *nats.Conn, _ *nats.Subscription, err error) { l.notifyf("the queue says: %v", err) }),
		nats.ClosedHandler(func(*nats.Conn) { giveUp() }),
	)...)
	if err != nil {
		giveUp()
		return err
	}
	l.js, err = jetstream.New(l.conn)
	return err
}

// ensureQueue makes the stream and the consumer if they are missing. It leaves
// existing ones as they are, so that an operator can give them replicas.
func (l *link) ensureQueue(ctx context.Context) (jetstream.Consumer, error) {
	ctx, cancel := context.WithTimeout(ctx, 2*connectTimeout)
	defer cancel()
	if consumer, err := l.js.Consumer(ctx, streamName, consumerName); !errors.Is(err, jetstream.ErrStreamNotFound) && !errors.Is(err, jetstream.ErrConsumerNotFound) {
		return consumer, err
	}
	_, err := l.js.CreateStream(ctx, jetstream.StreamConfig{
		Name: streamName, Subjects: []string{jobSubjects + "*"},
		Retention: jetstream.WorkQueuePolicy, MaxAge: jobLifetime, MaxMsgSize: maxJobBytes,
	})
	if err != nil && !errors.Is(err, jetstream.ErrStreamNameAlreadyInUse) {
		return nil, err
	}
	// There is no MaxDeliver, which would strand a job unseen: submitters count the tries.
	return l.js.CreateOrUpdateConsumer(ctx, streamName, jetstream.ConsumerConfig{
		Durable: consumerName, FilterSubject: jobSubject,
		AckPolicy: jetstream.AckExplicitPolicy, AckWait: l.deadline(), MaxAckPending: -1, MaxWaiting: maxSlots,
	})
}

// unsteadySince reports whether the connection is down, or has been since then.
func (l *link) unsteadySince(then time.Time) bool {
	return !l.conn.IsConnected() || l.connected.Load().After(then)
}

func pause(ctx context.Context, d time.Duration) {
	select {
	case <-time.After(d):
	case <-ctx.Done():
	}
}
