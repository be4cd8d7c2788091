package memory

import "fmt"

// headroom is what a large block must leave free for the rest of the program: the
// networks, and the Go runtime, which crashes if it finds no room for its heap or a thread.
const headroom = 256 << 20

// Fit returns the size for a table, given the total that the process may use (0
// if unknown): as wanted, or less to leave room for the rest of the program. It
// refuses a size that is more than all there is.
func Fit(wanted, total int64) (int64, error) { return FitBeside(wanted, total, 0) }

// FitBeside is Fit where so many more bytes have to stay free.
func FitBeside(wanted, total, more int64) (int64, error) {
	switch {
	case total == 0:
		return wanted, nil
	case wanted > total:
		return 0, fmt.Errorf("a table of %d MiB is more than the %d MiB of memory that this machine or container has", wanted>>20, total>>20)
	}
	return min(wanted, max(total-headroom-more, total/2)), nil
}

// Shortfall returns the warning for a table that got less than was wanted, or nil.
func Shortfall(wanted, got int64) error {
	if got >= wanted {
		return nil
	}
	return fmt.Errorf("the table is %d MiB, not %d MiB, to fit the memory that this process may use", got>>20, wanted>>20)
}
