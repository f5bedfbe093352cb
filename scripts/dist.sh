#!/bin/sh
# Usage: dist.sh VERSION LDFLAGS OS/ARCH...
# Writes an archive for each target, and their checksums, to an emptied dist/. Run it through `make dist`.
set -eu

version=$1 ldflags=$2
shift 2
# The archives are built with the same patch of Go as the image. go.mod names an older one, so that make run fetches none.
GOTOOLCHAIN=go$(sed -n 's/^FROM golang:\([0-9.]*\).*/\1/p' Dockerfile)
export GOTOOLCHAIN
rm -rf dist
mkdir dist

for target in "$@"; do
	os=${target%/*} arch=${target#*/}
	name=deedcheck_${version}_${os}_$arch
	echo "building $name"
	CGO_ENABLED=0 GOOS=$os GOARCH=$arch go build -tags nodynamic -trimpath -ldflags "$ldflags" -o "dist/$name/" ./cmd/deedcheck
	# The samples inside the binary carry a font, whose licence must travel with it.
	cp -R README*.md CHANGELOG.md docs samples/FONT-LICENSE.txt "dist/$name/"
	if [ -e LICENSE ]; then
		cp LICENSE "dist/$name/"
	fi
	if [ "$os" = windows ]; then
		(cd dist && zip -qr "$name.zip" "$name")
	else
		tar -C dist -czf "dist/$name.tar.gz" "$name"
	fi
	rm -r "dist/$name"
done

cd dist
shasum -a 256 deedcheck_* >SHA256SUMS
cat SHA256SUMS
