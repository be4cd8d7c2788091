package cluster

import (
	"cmp"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"
	"time"
)

// Config says how to reach a queue.
type Config struct {
	// URL names a server, or several with commas between. It may hold credentials.
	URL string
	// These are used where the URL has no credentials.
	User, Password, Token string
	// These are paths.
	Credentials, NKey, CA, Certificate, Key string

	// Deadline is how long a worker may be silent before its job goes to another;
	// 0 means five seconds. The first to use a server sets it for all.
	Deadline time.Duration
	// Isolated keeps a worker from other workers' table entries, so that it can store what it proves.
	Isolated bool
	// Notify, if not nil, is told what a user would want to know, from any goroutine.
	Notify func(message string)
}

func (c *Config) deadline() time.Duration { return cmp.Or(c.Deadline, 5*time.Second) }

// beat is the time between signs of life.
func (c *Config) beat() time.Duration { return c.deadline() / 5 }

func (c *Config) notifyf(format string, args ...any) {
	if c.Notify != nil {
		c.Notify(fmt.Sprintf(format, args...))
	}
}

// ErrBadURL does not quote the URL, in which anything might be a password.
var ErrBadURL = errors.New("the queue must be a URL such as nats://HOST:4222 or tls://USER:PASSWORD@HOST; " +
	"in a password, write signs such as / # ? , and % as %2F %23 %3F %2C and %25")

// servers checks the URL, and returns it without credentials.
func (c *Config) servers() (string, error) {
	parts := strings.Split(c.URL, ",")
	for i, part := range parts {
		if part = strings.TrimSpace(part); !strings.Contains(part, "://") {
			if len(parts) > 1 && strings.Contains(c.URL, "@") {
				return "", ErrBadURL // the comma may be part of a password
			}
			part = "nats://" + part
		}
		u, err := url.Parse(part)
		if err != nil || u.Hostname() == "" || !slices.Contains([]string{"nats", "tls", "ws", "wss"}, u.Scheme) ||
			strings.Contains(u.Path+u.RawQuery+u.Fragment, "@") {
			return "", ErrBadURL
		}
		parts[i] = u.Scheme + "://" + u.Host
	}
	return strings.Join(parts, ","), nil
}
