package main

import (
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

const modulePath = "github.com/uttt-analyze/uttt-analyze/"

// searchPackages are what the solver is made of. They know nothing of text, flags or disks.
var searchPackages = []string{
	"game", "tt", "solver", "internal/engine", "internal/engine/proved", "internal/engine/compact",
	"internal/engine/effort", "internal/engine/estimate", "internal/engine/exact", "internal/sys/memory", "internal/nnue", "internal/nnue/refiner",
	"internal/engine/tactics", "internal/engine/variation",
}

// mayImport lists all of our packages that each of these may use, directly or not.
// Data flows one way: text → notation → game → solver → render.
var mayImport = map[string][]string{
	"game":            {},
	"notation":        {"game", "internal/sys/textio"},
	"solver":          searchPackages,
	"tt/store":        append([]string{"internal/sys/atomicfile"}, searchPackages...),
	"internal/render": append([]string{"notation", "internal/sys/textio"}, searchPackages...),
}

// soleImporter names the one package that may use each of these libraries.
var soleImporter = map[string]string{
	"github.com/dgraph-io/badger": "tt/store",
	"github.com/urfave/cli":       "cmd/uttt-analyze",
	"github.com/nats-io":          "internal/cluster",
}

// importGraph returns the imports of each package's code for any platform, tests aside.
func importGraph(t *testing.T) map[string][]string {
	t.Helper()
	graph := map[string][]string{}
	err := fs.WalkDir(os.DirFS(repositoryRoot), ".", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(name, ".go") || strings.HasSuffix(name, "_test.go") {
			return err
		}
		file, err := parser.ParseFile(token.NewFileSet(), filepath.Join(repositoryRoot, name), nil, parser.ImportsOnly)
		if err != nil {
			return err
		}
		for _, spec := range file.Imports {
			graph[path.Dir(name)] = append(graph[path.Dir(name)], strings.Trim(spec.Path.Value, `"`))
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return graph
}

func ownDependencies(graph map[string][]string, pkg string) []string {
	found := []string{pkg}
	for i := 0; i < len(found); i++ {
		for _, imported := range graph[found[i]] {
			if own, ok := strings.CutPrefix(imported, modulePath); ok && !slices.Contains(found, own) {
				found = append(found, own)
			}
		}
	}
	return found[1:]
}

func TestImportsRunOneWay(t *testing.T) {
	graph := importGraph(t)
	for pkg, allowed := range mayImport {
		if graph[pkg] == nil {
			t.Errorf("there is no package %s", pkg)
		}
		for _, used := range ownDependencies(graph, pkg) {
			if !slices.Contains(allowed, used) && !strings.HasPrefix(used, pkg+"/internal/") {
				t.Errorf("%s depends on %s", pkg, used)
			}
		}
	}
	for pkg, imports := range graph {
		for library, importer := range soleImporter {
			if pkg != importer && slices.ContainsFunc(imports, func(imported string) bool { return strings.HasPrefix(imported, library) }) {
				t.Errorf("%s imports %s, which is for %s alone", pkg, library, importer)
			}
		}
	}
}
