package input

import (
	"context"
	"iter"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/uttt-analyze/uttt-analyze/notation"
)

// Args yields what a command's arguments stand for: one position or game in words,
// or all that are in the files that they name. None stands for standard input.
func (r *Reader) Args(ctx context.Context, args []string) iter.Seq[Item] {
	return func(yield func(Item) bool) {
		if item, ok := r.words(args); ok {
			yield(r.finish(item))
			return
		}
		r.Files(ctx, Names(args)...)(yield)
	}
}

// NamesManyFiles reports whether Args would read more than one file.
func (r *Reader) NamesManyFiles(args []string) bool {
	_, areWords := r.words(args)
	return len(args) > 1 && !areWords
}

// words reads the arguments as one position or game, unless they are meant as files.
func (r *Reader) words(args []string) (Item, bool) {
	if len(args) == 0 || args[0] == Stdin || r.Batch && slices.ContainsFunc(args, isFile) {
		return Item{}, false
	}
	text := strings.Join(args, " ")
	item, err := notation.Parse(text, r.Notation)
	if err == nil {
		if len(args) == 1 && isFile(text) {
			item.Notes = append(item.Notes, text+" was read as a position: write ./"+text+" for the file")
		}
		return itemOf(item), true
	}
	missing := func(name string) bool { return name != Stdin && !isFile(name) }
	if !slices.ContainsFunc(args, missing) || slices.ContainsFunc(args, looksLikePath) || r.Batch && !strings.Contains(text, " ") {
		return Item{}, false
	}
	if hidden := r.redact(text); hidden != text {
		// The message quotes the words.
		if again, err := notation.Parse(hidden, r.Notation); err != nil {
			item = again
		}
	}
	return itemOf(item), true
}

func (r *Reader) redact(text string) string {
	if r.Redact == nil {
		return text
	}
	return r.Redact(text)
}

func isFile(name string) bool {
	_, err := os.Stat(name)
	return err == nil
}

// pathShape matches a word with an extension, or with a slash and a run of
// letters that no notation has.
var pathShape = regexp.MustCompile(`(?i)[^.]\.[a-np-wyz][a-z]{2,4}$|[a-np-wyz]{3}.*/|/.*[a-np-wyz]{3}`)

// looksLikePath lets a mistyped file name be reported as one, not as a broken position.
func looksLikePath(word string) bool {
	const boards = 9
	return pathShape.MatchString(word) && strings.Count(word, "/") < boards-1 && !strings.ContainsAny(word, " \n?;")
}
