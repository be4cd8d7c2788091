package cluster

import (
	"crypto/tls"
	"encoding/pem"
	"errors"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nkeys"
)

const secret = "s3cret"

func writeFile(t *testing.T, content []byte) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "file")
	if err := os.WriteFile(path, content, 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

// try connects, and fails the test if the secret shows anywhere.
func (q *queue) try(t *testing.T, c Config) error {
	t.Helper()
	c.Notify = q.config.Notify
	l, err := dial(t.Context(), c, "test")
	shown := q.said()
	if err != nil {
		shown += err.Error()
	} else {
		shown += l.address
		l.conn.Close()
	}
	if strings.Contains(shown, secret) {
		t.Errorf("the secret shows in %q", shown)
	}
	return err
}

func TestPasswordsWorkAndNeverShow(t *testing.T) {
	t.Parallel()
	q := newQueue(t, func(o *server.Options) { o.Username, o.Password = "ann", secret+"/" })
	host := q.server.Addr().String()
	for _, c := range []Config{{URL: "nats://ann:" + secret + "%2F@" + host}, {URL: host, User: "ann", Password: secret + "/"}} {
		if err := q.try(t, c); err != nil {
			t.Error(err)
		}
	}
	for _, c := range []Config{{URL: host}, {URL: "ann:" + secret + "@" + host}, {URL: "nats://" + secret + "@" + host}, {URL: host, Token: secret}} {
		wantError(t, q.try(t, c), "refused the credentials")
	}
	for _, c := range []Config{{URL: host, Credentials: secret}, {URL: host, NKey: secret}, {URL: host, NKey: writeFile(t, []byte(secret))}, {URL: host, Key: secret}} {
		wantError(t, q.try(t, c), "cannot connect")
	}
}

func TestOddURLsAreRefusedUnquoted(t *testing.T) {
	for _, url := range []string{"", "nats://", "http://h", "nats://u:pass/word@h", "nats://to/ken@h", "nats://u:1#2@h", "nats://u:1,2@h", "nats://u:%zz@h"} {
		if shown, err := (&Config{URL: url}).servers(); !errors.Is(err, ErrBadURL) {
			t.Errorf("%q shows as %q, with error %v", url, shown, err)
		}
	}
	if shown, err := (&Config{URL: "nats://u:p@a:1, tls://t@b"}).servers(); shown != "nats://a:1,tls://b" {
		t.Errorf("two servers show as %q, with error %v", shown, err)
	}
}

func TestAnNKeyOverTLS(t *testing.T) {
	t.Parallel()
	// Package httptest has a certificate for the loopback address.
	web := httptest.NewTLSServer(nil)
	web.Close()
	user, err := nkeys.CreateUser()
	if err != nil {
		t.Fatal(err)
	}
	public, _ := user.PublicKey()
	seed, _ := user.Seed()
	q := newQueue(t, func(o *server.Options) {
		o.TLSConfig, o.TLSTimeout = &tls.Config{Certificates: web.TLS.Certificates}, patience.Seconds()
		o.Nkeys = []*server.NkeyUser{{Nkey: public}}
	})
	c := Config{URL: q.config.URL, NKey: writeFile(t, seed)}
	wantError(t, q.try(t, c), "certificate")
	c.CA = writeFile(t, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: web.Certificate().Raw}))
	if err := q.try(t, c); err != nil {
		t.Error(err)
	}
}

func TestAServerWithoutJetStreamIsExplained(t *testing.T) {
	t.Parallel()
	q := newQueue(t, func(o *server.Options) { o.JetStream = false })
	wantError(t, q.try(t, q.config), "no JetStream")
}
