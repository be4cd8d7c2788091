package cluster

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
)

const connectTimeout = 3 * time.Second

// link is a connection to the queue that mends itself.
type link struct {
	Config
	// name is this process's own, and address the server's without credentials.
	name, address string
	conn          *nats.Conn
	js            jetstream.JetStream
	// connected is when the connection was last made again.
	connected atomic.Pointer[time.Time]
	// broken ends, with the reason, when the link is of no use for good.
	broken context.Context
	giveUp context.CancelCauseFunc
	// said holds the messages of notifyOnce.
	said sync.Map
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
	ctx, stop := l.untilBroken(ctx)
	defer stop()
	if _, err := l.ensureQueue(ctx); err != nil {
		err = cmp.Or(context.Cause(l.broken), fmt.Errorf("cannot set up the queue at %s: %w", address, explain(err)))
		l.conn.Close()
		return nil, err
	}
	return l, nil
}

// untilBroken returns a context that also ends when the link is given up.
func (l *link) untilBroken(ctx context.Context) (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithCancel(ctx)
	unlink := context.AfterFunc(l.broken, cancel)
	return ctx, func() {
		unlink()
		cancel()
	}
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
	case hasCode(err, codeQuotaUsedUp, codeNoStorage):
		return fmt.Errorf("the account's JetStream storage is full (%w)", err)
	case errors.Is(err, jetstream.ErrNoStreamResponse):
		return fmt.Errorf("no stream takes jobs; %s must have the subjects %s*", streamName, jobSubjects)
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
	l.broken, l.giveUp = context.WithCancelCause(context.Background())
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
		nats.ErrorHandler(func(_ *nats.Conn, _ *nats.Subscription, err error) { l.heedError(err) }),
		nats.ClosedHandler(func(conn *nats.Conn) {
			reason := cmp.Or(conn.LastError(), nats.ErrConnectionClosed)
			l.giveUp(fmt.Errorf("the queue at %s closed the connection: %w", l.address, explain(reason)))
		}),
	)...)
	if err != nil {
		l.giveUp(err)
		return err
	}
	l.js, err = jetstream.New(l.conn)
	return err
}

// heedError takes in what the server says outside any reply. That is the only sign
// that it has refused to pass a message on.
func (l *link) heedError(err error) {
	dispensable := func(subject string) bool { return strings.Contains(err.Error(), `"`+subject) }
	if errors.Is(err, nats.ErrPermissionViolation) && !slices.ContainsFunc([]string{entrySubjects, workerSubjects, rollCallSubject}, dispensable) {
		l.giveUp(fmt.Errorf("the queue at %s forbids what this needs (%w); allow the subjects uttt.>, _INBOX.>, $JS.API.> and $JS.ACK.>", l.address, err))
		return
	}
	l.notifyOnce("the queue says: " + err.Error())
}

// notifyOnce is for trouble that may come again with every job.
func (l *link) notifyOnce(message string) {
	if _, said := l.said.LoadOrStore(message, true); !said {
		l.notifyf("%s", message)
	}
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
