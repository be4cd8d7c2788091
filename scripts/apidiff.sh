#!/bin/sh
# Fails if a package that other programs may import has lost or changed anything
# that the release exports. The release's source comes from the git history.
# Usage: scripts/apidiff.sh
set -eu
cd "$(dirname "$0")/.."
go=${GO:-go}

release=3ff707696ee647d002ef99ebfe92036f397b8a0f
apidiff_version=v0.0.0-20261121134650-e1094eeca1b5

# Export data is good only for the Go and the apidiff that wrote it.
cache=${XDG_CACHE_HOME:-$HOME/.cache}/uttt-analyze/apidiff/$apidiff_version-$("$go" env GOVERSION)
apidiff=$cache/apidiff$("$go" env GOEXE)
[ -x "$apidiff" ] || GOBIN=$cache "$go" install "golang.org/x/exp/cmd/apidiff@$apidiff_version"

stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT

# Writes the API of each of the release's public packages, and their list last.
export_release() {
	git cat-file -e "$release^{commit}" 2>/dev/null || git fetch --quiet origin "$release" || {
		echo "apidiff: this clone lacks the release's commit, $release" >&2
		exit 1
	}
	git archive -o "$stage/release.tar" "$release"
	mkdir -p "$stage/release" "$cache/$release"
	tar -xf "$stage/release.tar" -C "$stage/release"
	(cd "$stage/release" && "$go" list -find -f '{{if ne .Name "main"}}{{.ImportPath}}{{end}}' ./...) >"$stage/all"
	grep -v '/internal/' "$stage/all" >"$stage/packages"
	while read -r package; do
		(cd "$stage/release" && "$apidiff" -w "$(export_file "$package")" "$package")
	done <"$stage/packages"
	mv "$stage/packages" "$cache/$release/packages"
}

export_file() { echo "$cache/$release/$(echo "$1" | tr / _).api"; }

[ -f "$cache/$release/packages" ] || export_release

# apidiff exits with 0 whatever it finds.
status=0
while read -r package; do
	if ! breaks=$("$apidiff" -incompatible "$(export_file "$package")" "$package") || [ -n "$breaks" ]; then
		printf '%s breaks the API of the release:\n%s\n' "$package" "$breaks" >&2
		status=1
	fi
done <"$cache/$release/packages"
[ $status != 0 ] || echo "apidiff: all $(grep -c . "$cache/$release/packages") public packages keep the API of the release"
exit $status
