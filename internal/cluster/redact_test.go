package cluster

import (
	"fmt"
	"strings"
	"testing"
)

func TestCredentialsAreHiddenWhereverTheyStand(t *testing.T) {
	var addresses []string
	for _, password := range []string{"s3cret", "s3cret@s3cret", "s3cret/s3cret", "/s3cret", "s3cret:s3cret,s3cret", `s3cret"s3cret'`, "s3cret s3cret", "s3cret=", `\s3cret`} {
		for _, before := range []string{"nats://ann:", "TLS://ann:", "nat://ann:", "nats:/ann:", "ann:", ":", "a:1,nats://ann:", "a:1,ann:"} {
			addresses = append(addresses, before+password+"@hub", before+password+"@hub:4222")
		}
	}
	for _, address := range append(addresses, "nats://s3cret@hub", "s3cret@hub:4222", "s3cret-s3cret-s3cret@hub") {
		for _, format := range []string{"%s", "error: worker takes no arguments, not %q", "error: open %s: no such file", "--queue=%s"} {
			text := fmt.Sprintf(format, address)
			if strings.Contains(address, " ") && !strings.Contains(address, "://") && format != "%s" && !strings.Contains(format, "%q") {
				continue // Nothing shows where such an address begins.
			}
			if hidden := HideCredentials(text); strings.Contains(hidden, "s3cret") || !strings.Contains(hidden, "@hub") {
				t.Errorf("%s became %s", text, hidden)
			}
		}
	}
}

func TestOtherTextWithAnAtSignStays(t *testing.T) {
	for _, text := range []string{
		"error: games@2.pgn:31: not a move", `error: games.pgn:3: "ann@example.com" is not a move`, "/home/ann@corp/games.pgn", `warning: C:\Users\ann@corp\store is full`, `"C:\\Users\\ann@corp"`,
	} {
		if hidden := HideCredentials(text); hidden != text {
			t.Errorf("%s became %s", text, hidden)
		}
	}
}
