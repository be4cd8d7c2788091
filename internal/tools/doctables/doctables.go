// Package doctables runs the measurements that print the tables of the documentation.
package doctables

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"strings"
)

// Set maps each table's name to the function that measures and prints it.
type Set map[string]func(context.Context) error

// Print prints the tables that a list with commas names, until Ctrl-C.
func (s Set) Print(list string) error {
	names := strings.Split(list, ",")
	// A table can take minutes, so a mistyped name fails before the first.
	for _, name := range names {
		if s[name] == nil {
			return fmt.Errorf("there is no table called %s", name)
		}
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	for _, name := range names {
		if err := s[name](ctx); err != nil {
			return err
		}
		fmt.Println()
	}
	return nil
}

// PrintHeader starts a table.
func PrintHeader(columns ...string) {
	fmt.Printf("| %s |\n|%s\n", strings.Join(columns, " | "), strings.Repeat("---|", len(columns)))
}
