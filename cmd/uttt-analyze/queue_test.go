package main

import (
	"context"
	"strings"
	"testing"

	"github.com/nats-io/jwt/v2"
)

// login maps the variables of the environment to their values.
type login map[string]string

func (l login) flags() []string {
	flagOf := map[string]string{"NATS_CREDS": "--creds", "NATS_CA": "--tlsca", "NATS_CERT": "--tlscert", "NATS_KEY": "--tlskey"}
	var flags []string
	for variable, value := range l {
		flags = append(flags, flagOf[variable], value)
	}
	return flags
}

// guardedQueue is a server that asks for a login, and what must never be printed.
type guardedQueue struct {
	t       *testing.T
	url     string
	secrets []string
}

func (q guardedQueue) wantNoSecret(o outcome) {
	q.t.Helper()
	for _, secret := range q.secrets {
		if strings.Contains(o.stdout+o.stderr, secret) {
			q.t.Errorf("a secret shows in %s%s", o.stdout, o.stderr)
		}
	}
}

// wantAdmitted has a worker log in by the environment, and a submitter by flags.
func (q guardedQueue) wantAdmitted(l login) {
	q.t.Helper()
	ctx, interrupt := context.WithCancel(q.t.Context())
	defer interrupt()
	worker := make(chan outcome, 1)
	go func() { worker <- call{ctx: ctx, env: l}.run(q.t, "worker", "--queue", q.url, "--threads", "1") }()
	solve := []string{"solve", repositoryRoot + "/positions/examples/endgame.txt", "--json", "--queue", q.url, "--queue-wait", "1m"}
	solved := runProgram(q.t, append(solve, l.flags()...)...)
	interrupt()
	q.wantNoSecret((<-worker).wantStderr("Taking jobs from"))
	q.wantNoSecret(solved.wantStatus(exitDone).wantStdout(`"result":"win"`).wantStderr("Jobs sent: "))
	if strings.Contains(solved.stderr, "Jobs sent: 0.") || strings.Contains(solved.stderr, "the queue says") {
		q.t.Errorf("the submitter says %s", solved.stderr)
	}
}

// wantRefused tries a login by flags and by the environment.
func (q guardedQueue) wantRefused(l login, reason string) {
	q.t.Helper()
	solve := []string{"solve", "5-5", "--queue", q.url, "--queue-wait", "1ms", "--nodes", "1"}
	q.wantNoSecret(runProgram(q.t, append(solve, l.flags()...)...).wantStatus(exitFailed).wantStderr(reason))
	q.wantNoSecret(call{env: l}.run(q.t, solve...).wantStatus(exitFailed).wantStderr(reason))
}

func TestLoginWithACredentialsFile(t *testing.T) {
	issuer := newOperator()
	unlimited := jwt.JetStreamLimits{MemoryStorage: jwt.NoLimit, DiskStorage: jwt.NoLimit, Streams: jwt.NoLimit, Consumer: jwt.NoLimit}
	account := issuer.newAccount(t, unlimited)
	user, stranger := newQueueUser(account, 0), newQueueUser(newOperator().newAccount(t, unlimited), 0)
	expired, streamless := newQueueUser(account, 1), newQueueUser(issuer.newAccount(t, jwt.JetStreamLimits{}), 0)
	q := guardedQueue{t: t, url: "nats://" + startServer(t, issuer.serverOptions(t))}
	for _, u := range []queueUser{user, stranger, expired, streamless} {
		q.secrets = append(q.secrets, u.seed, u.token)
	}
	file := func(content string) login { return login{"NATS_CREDS": tempFile(t, "user.creds", content)} }

	// The server sets an account up at its first login, and a second at that moment finds no JetStream.
	q.wantRefused(file(user.credentials()), "no worker")
	q.wantAdmitted(file(user.credentials()))
	q.wantRefused(nil, "refused the credentials, or needs some")
	q.wantRefused(file(stranger.credentials()), "refused the credentials")
	q.wantRefused(file(expired.credentials()), "refused the credentials")
	q.wantRefused(file(queueUser{user.token, stranger.seed}.credentials()), "refused the credentials")
	q.wantRefused(file(streamless.credentials()), "the account may not use JetStream")
	for _, content := range []string{"", user.seed, user.token, string(must(jwt.DecorateSeed([]byte(user.seed))))} {
		q.wantRefused(file(content), "the credentials file must hold a user's JWT and its seed")
	}
	q.wantRefused(login{"NATS_CREDS": "missing.creds"}, "cannot read the credentials file")
	q.wantRefused(login{"NATS_CREDS": user.credentials()}, "cannot read the credentials file")
}

func TestLoginWithAClientCertificate(t *testing.T) {
	authority, otherAuthority := newIdentity("authority", nil), newIdentity("other authority", nil)
	user, stranger := newIdentity("user", authority), newIdentity("stranger", otherAuthority)
	q := guardedQueue{t: t, url: "tls://" + startServer(t, authority.serverOptions())}
	for _, i := range []*identity{user, stranger} {
		q.secrets = append(q.secrets, strings.Split(i.keyPEM(), "\n")[1])
	}
	file := func(content string) string { return tempFile(t, "file.pem", content) }
	ca, certificate, key := file(authority.certificatePEM()), file(user.certificatePEM()), file(user.keyPEM())
	with := func(ca, certificate, key string) login {
		return login{"NATS_CA": ca, "NATS_CERT": certificate, "NATS_KEY": key}
	}

	q.wantAdmitted(with(ca, certificate, key))
	q.wantRefused(login{"NATS_CA": ca}, "refused the client certificate, or needs one")
	q.wantRefused(with(ca, file(stranger.certificatePEM()), file(stranger.keyPEM())), "refused the client certificate")
	q.wantRefused(with(file(otherAuthority.certificatePEM()), certificate, key), "unknown authority")
	q.wantRefused(with(ca, certificate, file(stranger.keyPEM())), "does not match")
	q.wantRefused(with(ca, key, certificate), "switched")
	q.wantRefused(login{"NATS_CA": ca, "NATS_CERT": certificate}, "must be given together")
	q.wantRefused(with(ca, certificate, "missing.pem"), "cannot read the key file")
	q.wantRefused(with(ca, certificate, user.keyPEM()), "cannot read the key file")
	q.wantRefused(with(ca, user.certificatePEM()+user.keyPEM(), key), "cannot read the certificate file")
	q.wantRefused(with(user.keyPEM(), certificate, key), "cannot read the authority's file")
}
