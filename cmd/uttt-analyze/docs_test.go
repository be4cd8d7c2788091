package main

// Every shell example in the README, docs/ and positions/ is run here.
//
//   - A fenced block marked sh is a bash script, and must succeed. In one marked
//     console, only the lines that start with "$ " are.
//   - A page's blocks run in order in a directory that holds positions/ and docs/,
//     with a store of their own. Keep them to a second or two.
//   - A block that cannot run here has "<!-- not run: the reason -->" on the line
//     before it. A single line can end in "# not run: the reason".
//   - A command in a block of any other kind is an error, so that none slips by.

import (
	"context"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"
)

var (
	blockNotRun  = regexp.MustCompile(`^<!-- not run: \S.* -->$`)
	lineNotRun   = regexp.MustCompile(`# not run: \S`)
	commandStart = regexp.MustCompile(`^(\$ |(\./)?uttt-analyze [a-z-]|make\b|go (run|test|build|install) )`)
)

type codeBlock struct {
	line     int
	language string
	excused  bool
	lines    []string
}

func codeBlocks(markdown string) []codeBlock {
	var blocks []codeBlock
	inside, previous := false, ""
	for number, line := range strings.Split(markdown, "\n") {
		trimmed := strings.TrimSpace(line)
		language, fence := strings.CutPrefix(trimmed, "```")
		switch {
		case fence && !inside:
			blocks = append(blocks, codeBlock{line: number + 1, language: language, excused: blockNotRun.MatchString(previous)})
		case inside && !fence:
			blocks[len(blocks)-1].lines = append(blocks[len(blocks)-1].lines, line)
		}
		inside = inside != fence
		if trimmed != "" {
			previous = trimmed
		}
	}
	return blocks
}

func (b codeBlock) isShell() bool {
	return slices.Contains([]string{"sh", "bash", "shell", "console"}, b.language)
}

func (b codeBlock) script() string {
	var script strings.Builder
	continued := false
	for _, line := range b.lines {
		line, prompted := strings.CutPrefix(line, "$ ")
		if (b.language != "console" || prompted || continued) && !lineNotRun.MatchString(line) {
			script.WriteString(strings.ReplaceAll(line, "go run ./cmd/uttt-analyze", programName) + "\n")
			continued = strings.HasSuffix(line, `\`) || strings.HasSuffix(line, "|")
		}
	}
	return script.String()
}

// pages returns the text of every page of the manual, by its path.
func pages(t *testing.T) map[string]string {
	t.Helper()
	texts := map[string]string{}
	repository := os.DirFS(repositoryRoot)
	for _, pattern := range []string{"*.md", "docs/*.md", "positions/*.md", "positions/*/*.md"} {
		paths, _ := fs.Glob(repository, pattern)
		for _, path := range paths {
			text, err := fs.ReadFile(repository, path)
			if err != nil {
				t.Fatal(err)
			}
			texts[path] = string(text)
		}
	}
	if texts["README.md"] == "" {
		t.Fatal("the README was not found")
	}
	return texts
}

// shell is a place in which bash finds the program and the files of the repository.
type shell struct {
	dir string
	env []string
}

func newShell(t *testing.T) shell {
	t.Helper()
	if _, err := exec.LookPath("bash"); err != nil {
		t.Skip("there is no bash")
	}
	dir, program := t.TempDir(), programProcess(t)
	if err := os.Symlink(program.Path, filepath.Join(dir, programName)); err != nil {
		t.Skip("cannot link to the program: ", err)
	}
	for _, folder := range []string{"positions", "docs"} {
		if err := os.CopyFS(filepath.Join(dir, folder), os.DirFS(filepath.Join(repositoryRoot, folder))); err != nil {
			t.Fatal(err)
		}
	}
	return shell{dir, append(program.Env, "HOME="+dir, "PATH="+dir+string(os.PathListSeparator)+os.Getenv("PATH"))}
}

func (s shell) run(t *testing.T, script string) (string, error) {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	defer cancel()
	bash := exec.CommandContext(ctx, "bash", "-e", "-o", "pipefail", "-c", script)
	bash.Dir, bash.Env, bash.WaitDelay = s.dir, s.env, time.Second
	output, err := bash.CombinedOutput()
	return string(output), err
}

func TestDocumentedCommandsRun(t *testing.T) {
	if testing.Short() {
		t.Skip("the examples search for real")
	}
	for path, text := range pages(t) {
		t.Run(path, func(t *testing.T) {
			t.Parallel()
			sh := newShell(t)
			for _, block := range codeBlocks(text) {
				switch {
				case block.excused:
				case block.isShell():
					if output, err := sh.run(t, block.script()); err != nil {
						t.Errorf("%s:%d: %v\n%s\n%s", path, block.line, err, block.script(), output)
					}
				case slices.ContainsFunc(block.lines, commandStart.MatchString):
					t.Errorf("%s:%d: the block holds a command, so mark it sh or console", path, block.line)
				}
			}
		})
	}
}

func TestCodeBlocksAreFound(t *testing.T) {
	blocks := codeBlocks("```console\n$ one \\\n  --more\noutput\n$ two # not run: why\n```\n<!-- not run: why -->\n\n```sh\nthree\n```\n```sh\nfour\n```\n")
	if len(blocks) != 3 || blocks[0].script() != "one \\\n  --more\n" || !blocks[1].excused || blocks[2].excused {
		t.Errorf("got %+v", blocks)
	}
}

func TestLinksLeadSomewhere(t *testing.T) {
	localLink := regexp.MustCompile(`\]\(([^):#\s]+)(#[^)]*)?\)`)
	for path, text := range pages(t) {
		for _, link := range localLink.FindAllStringSubmatch(text, -1) {
			if _, err := os.Stat(filepath.Join(repositoryRoot, filepath.Dir(path), link[1])); err != nil {
				t.Errorf("%s links to %s, which is missing", path, link[1])
			}
		}
	}
}

func TestReadmeListsEveryPage(t *testing.T) {
	texts := pages(t)
	for path := range texts {
		if strings.HasPrefix(path, "docs/") && !strings.Contains(texts["README.md"], "("+path+")") {
			t.Errorf("README.md does not link to %s", path)
		}
	}
}
