package static

import (
	"fmt"
	"io/fs"
	"path"
	"regexp"
	"strings"
)

// Script returns a module and all that it imports as one script, since a page that
// is opened as a file can import nothing. It knows only the forms that the scripts
// use: named imports on one line, and exported declarations.
func Script(module string) (string, error) { return link(Files, module) }

type linker struct {
	files                     fs.FS
	imports, exports, unknown *regexp.Regexp
	// linked is false for a module whose imports are being linked.
	linked map[string]bool
	script strings.Builder
}

func link(files fs.FS, module string) (string, error) {
	l := linker{
		files:   files,
		imports: regexp.MustCompile(`(?m)^import (\{[\w, ]+\}) from "(\.[^"]+)";$`),
		exports: regexp.MustCompile(`(?m)^export ((?:async function|function|class|const) (\w+))`),
		unknown: regexp.MustCompile(`(?m)^(import|export)\b.*`),
		linked:  map[string]bool{},
	}
	l.script.WriteString("\"use strict\";\nconst modules = {};\n")
	err := l.add(module)
	return l.script.String(), err
}

func (l *linker) add(module string) error {
	if done, begun := l.linked[module]; done {
		return nil
	} else if begun {
		return fmt.Errorf("%s imports itself", module)
	}
	l.linked[module] = false
	source, err := read(l.files, module)
	if err != nil {
		return err
	}
	for _, found := range l.imports.FindAllStringSubmatch(source, -1) {
		imported := path.Join(path.Dir(module), found[2])
		if err := l.add(imported); err != nil {
			return err
		}
		source = strings.Replace(source, found[0], fmt.Sprintf("const %s = modules[%q];", found[1], imported), 1)
	}
	var names []string
	for _, found := range l.exports.FindAllStringSubmatch(source, -1) {
		names = append(names, found[2])
	}
	source = l.exports.ReplaceAllString(source, "$1")
	if line := l.unknown.FindString(source); line != "" {
		return fmt.Errorf("%s: cannot link %q", module, line)
	}
	fmt.Fprintf(&l.script, "{\n%smodules[%q] = { %s };\n}\n", source, module, strings.Join(names, ", "))
	l.linked[module] = true
	return nil
}
