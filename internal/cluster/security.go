package cluster

import (
	"errors"
	"fmt"
	"net"
	"os"
	"regexp"
	"strings"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nkeys"
)

// security returns the options for credentials and TLS.
func (c *Config) security() ([]nats.Option, error) {
	if (c.Certificate == "") != (c.Key == "") {
		return nil, errors.New("a client certificate and its key must be given together")
	}
	if err := c.checkFilesExist(); err != nil {
		return nil, err
	}
	var options []nats.Option
	if c.User != "" {
		options = append(options, nats.UserInfo(c.User, c.Password))
	}
	if c.Token != "" {
		options = append(options, nats.Token(c.Token))
	}
	if c.Credentials != "" {
		if err := checkCredentialsFile(c.Credentials); err != nil {
			return nil, err
		}
		options = append(options, nats.UserCredentials(c.Credentials))
	} else if c.NKey != "" {
		option, err := nats.NkeyOptionFromSeed(c.NKey)
		if err != nil {
			return nil, err
		}
		options = append(options, option)
	}
	if c.CA != "" {
		options = append(options, nats.RootCAs(c.CA))
	}
	if c.Certificate != "" {
		options = append(options, nats.ClientCert(c.Certificate, c.Key))
	}
	return options, nil
}

// checkFilesExist quotes no path, since people sometimes give the secret itself where
// its path belongs. Once a file is known to exist, any error may name it.
func (c *Config) checkFilesExist() error {
	for _, file := range [...]struct{ path, name string }{
		{c.Credentials, "credentials"}, {c.NKey, "nkey"}, {c.CA, "authority's"}, {c.Certificate, "certificate"}, {c.Key, "key"},
	} {
		if file.path == "" {
			continue
		}
		if _, err := os.Stat(file.path); err != nil {
			return fmt.Errorf("cannot read the %s file: %w", file.name, errors.Unwrap(err))
		}
	}
	return nil
}

var jwtShape = regexp.MustCompile(`^[\w-]+\.[\w-]+\.[\w-]+$`)

// checkCredentialsFile keeps the client from sending the server a bare seed, which it takes for a JWT.
func checkCredentialsFile(path string) error {
	content, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	token, _ := nkeys.ParseDecoratedJWT(content)
	if _, err := nkeys.ParseDecoratedUserNKey(content); err != nil || !jwtShape.MatchString(token) {
		return errors.New("the credentials file must hold a user's JWT and its seed, as nsc writes them")
	}
	return nil
}

// isCertificateRefusal goes by the text, as neither error has a type of its own. Under TLS 1.3 the
// server's alert follows the handshake, so the client may see only that the connection has closed.
func isCertificateRefusal(err error) bool {
	if alert, ok := errors.AsType[*net.OpError](err); ok && alert.Op == "remote error" {
		return strings.Contains(alert.Err.Error(), "certificate")
	}
	return errors.Is(err, nats.ErrTLS) && strings.Contains(err.Error(), "after TLS handshake")
}
