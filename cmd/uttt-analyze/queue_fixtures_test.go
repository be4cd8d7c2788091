package main

import (
	"crypto/ed25519"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"net"
	"testing"
	"time"

	"github.com/nats-io/jwt/v2"
	"github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nkeys"
)

// startServer starts a server on loopback, and returns its host and port.
func startServer(t *testing.T, options *server.Options) string {
	t.Helper()
	options.Host, options.Port, options.NoLog, options.NoSigs = "127.0.0.1", server.RANDOM_PORT, true, true
	options.JetStream, options.StoreDir = true, t.TempDir()
	s, err := server.NewServer(options)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(s.Shutdown)
	if s.Start(); !s.ReadyForConnections(longestProcess) {
		t.Fatal("the server did not start")
	}
	return s.Addr().String()
}

// must is for making keys, which fails only through a mistake in the test.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// operator signs the accounts that its server admits.
type operator struct {
	key      nkeys.KeyPair
	accounts *server.MemAccResolver
}

func newOperator() operator { return operator{must(nkeys.CreateOperator()), &server.MemAccResolver{}} }

func (o operator) serverOptions(t *testing.T) *server.Options {
	t.Helper()
	return &server.Options{
		TrustedKeys: []string{must(o.key.PublicKey())}, AccountResolver: o.accounts,
		SystemAccount: must(o.newAccount(t, jwt.JetStreamLimits{}).PublicKey()),
	}
}

func (o operator) newAccount(t *testing.T, limits jwt.JetStreamLimits) nkeys.KeyPair {
	t.Helper()
	key := must(nkeys.CreateAccount())
	claims := jwt.NewAccountClaims(must(key.PublicKey()))
	claims.Limits.JetStreamLimits = limits
	if err := o.accounts.Store(claims.Subject, must(claims.Encode(o.key))); err != nil {
		t.Fatal(err)
	}
	return key
}

// queueUser may use only the subjects that docs/cluster.md lists.
type queueUser struct{ token, seed string }

func newQueueUser(account nkeys.KeyPair, expires int64) queueUser {
	key := must(nkeys.CreateUser())
	claims := jwt.NewUserClaims(must(key.PublicKey()))
	claims.Expires = expires
	claims.Pub.Allow = jwt.StringList{"uttt.>", "_INBOX.>", "$JS.API.>", "$JS.ACK.>"}
	claims.Sub.Allow = claims.Pub.Allow
	return queueUser{token: must(claims.Encode(account)), seed: string(must(key.Seed()))}
}

func (u queueUser) credentials() string {
	return string(must(jwt.DecorateJWT(u.token))) + string(must(jwt.DecorateSeed([]byte(u.seed))))
}

// identity is a certificate for the loopback address, and its key.
type identity struct {
	certificate *x509.Certificate
	key         ed25519.PrivateKey
}

// newIdentity makes an authority if issuer is nil.
func newIdentity(name string, issuer *identity) *identity {
	public, key, _ := ed25519.GenerateKey(nil)
	template := &x509.Certificate{
		Subject: pkix.Name{CommonName: name}, IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1)},
		NotBefore: time.Now().Add(-time.Hour), NotAfter: time.Now().Add(24 * time.Hour),
		IsCA: issuer == nil, BasicConstraintsValid: true,
	}
	if issuer == nil {
		issuer = &identity{template, key}
	}
	signed := must(x509.CreateCertificate(rand.Reader, template, issuer.certificate, public, issuer.key))
	return &identity{must(x509.ParseCertificate(signed)), key}
}

func (i *identity) certificatePEM() string {
	return string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: i.certificate.Raw}))
}

func (i *identity) keyPEM() string {
	return string(pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: must(x509.MarshalPKCS8PrivateKey(i.key))}))
}

// serverOptions admit only clients whose certificates this authority has signed.
func (i *identity) serverOptions() *server.Options {
	own, trusted := newIdentity("queue", i), x509.NewCertPool()
	trusted.AddCert(i.certificate)
	return &server.Options{TLSVerify: true, TLSTimeout: longestProcess.Seconds(), TLSConfig: &tls.Config{
		Certificates: []tls.Certificate{{Certificate: [][]byte{own.certificate.Raw}, PrivateKey: own.key}},
		ClientAuth:   tls.RequireAndVerifyClientCert, ClientCAs: trusted,
	}}
}
