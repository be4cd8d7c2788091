package static

import (
	"strings"
	"testing"
	"testing/fstest"
)

func TestLink(t *testing.T) {
	files := fstest.MapFS{
		"a/main.js":  {Data: []byte("import { one } from \"../b/one.js\";\r\nimport { two } from \"./two.js\";\r\n")},
		"a/two.js":   {Data: []byte("import { one } from \"../b/one.js\";\nexport class two {}\n")},
		"b/one.js":   {Data: []byte("export const one = 1;\n")},
		"circle.js":  {Data: []byte("import { a } from \"./circle.js\";\n")},
		"default.js": {Data: []byte("export default 1;\n")},
		"missing.js": {Data: []byte("import { a } from \"./none.js\";\n")},
	}
	want := `"use strict";
const modules = {};
{
const one = 1;
modules["b/one.js"] = { one };
}
{
const { one } = modules["b/one.js"];
class two {}
modules["a/two.js"] = { two };
}
{
const { one } = modules["b/one.js"];
const { two } = modules["a/two.js"];
modules["a/main.js"] = {  };
}
`
	if got, err := link(files, "a/main.js"); got != want || err != nil {
		t.Errorf("got %v and\n%s", err, got)
	}
	for module, part := range map[string]string{"circle.js": "imports itself", "default.js": "cannot link", "missing.js": "none.js"} {
		if _, err := link(files, module); err == nil || !strings.Contains(err.Error(), part) {
			t.Errorf("%s: got %v, want %q", module, err, part)
		}
	}
}

func TestTheScriptFitsInItsElement(t *testing.T) {
	script, err := Script("scripts/file/main.js")
	if err != nil || strings.Contains(script, "</script") || strings.Contains(script, "<!--") {
		t.Errorf("the script would end its element early, or: %v", err)
	}
}
