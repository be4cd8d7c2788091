#!/bin/sh
# Builds a release archive in dist/ for each platform, and their checksums.
# Usage: scripts/dist.sh VERSION OS/ARCH...
set -eu
cd "$(dirname "$0")/.."
go=${GO:-go}
[ $# -ge 2 ] || { echo "usage: scripts/dist.sh VERSION OS/ARCH..." >&2; exit 2; }
version=$1
shift

case "$*" in
*windows/*) command -v zip >/dev/null || { echo "dist: the Windows archives need zip" >&2; exit 1; } ;;
esac

stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT
rm -rf dist
mkdir -p dist "$stage/common/completions"

# What every archive holds beside the binary.
GOOS='' GOARCH='' CGO_ENABLED=0 "$go" build -pgo=off -ldflags "-X main.version=$version" -o "$stage/host" ./cmd/uttt-analyze
"$stage/host" man >"$stage/common/uttt-analyze.1"
for shell in bash zsh fish; do
	"$stage/host" completion "$shell" >"$stage/common/completions/uttt-analyze.$shell"
done
cp -R LICENSE README.md docs positions "$stage/common/"
find "$stage/common" -name '*.go' -delete

# Prints the licences of the modules in a platform's binary, which ask to go with it.
licences() {
	modules=$(CGO_ENABLED=0 GOOS=$1 GOARCH=$2 "$go" list -pgo=off -deps \
		-f '{{with .Module}}{{if not .Main}}{{.Path}} {{.Dir}}{{end}}{{end}}' ./cmd/uttt-analyze)
	printf '%s\n' "Go $("$go" env GOROOT)" "$modules" | sort -u | while read -r module dir; do
		for file in "$dir"/LICEN[CS]E* "$dir"/NOTICE*; do
			if [ -f "$file" ]; then
				printf '\n==== %s: %s ====\n\n' "$module" "${file##*/}"
				cat "$file"
			fi
		done
	done
}

for platform in "$@"; do
	os=${platform%/*} arch=${platform#*/}
	name=uttt-analyze-$version-$os-$arch
	echo "dist: $name"
	cp -R "$stage/common" "$stage/$name"
	licences "$os" "$arch" >"$stage/$name/THIRD-PARTY-LICENSES"
	CGO_ENABLED=0 GOOS=$os GOARCH=$arch "$go" build -trimpath -pgo=auto \
		-ldflags "-s -w -X main.version=$version" -o "$stage/$name/" ./cmd/uttt-analyze
	if [ "$os" = windows ]; then
		(cd "$stage" && zip -qr "$name.zip" "$name")
		mv "$stage/$name.zip" dist/
	else
		tar -C "$stage" -czf "dist/$name.tar.gz" "$name"
	fi
done

cd dist
if command -v sha256sum >/dev/null; then
	sha256sum uttt-analyze-* >SHA256SUMS
else
	shasum -a 256 uttt-analyze-* >SHA256SUMS
fi
