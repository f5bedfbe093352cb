package main

import (
	"cmp"
	"fmt"
	"runtime"
	"runtime/debug"

	"github.com/deedcheck/deedcheck/internal/assess"
)

// version is set by make. A plain go build or go install leaves it to the toolchain's own stamp.
var version string

type versionCommand struct{}

func (versionCommand) Run() error {
	if build, ok := debug.ReadBuildInfo(); ok {
		version = cmp.Or(version, build.Main.Version)
	}
	_, err := fmt.Printf("deedcheck %s (%s, %s/%s, law tables of %s)\n", version, runtime.Version(), runtime.GOOS,
		runtime.GOARCH, assess.RulesAsOf)
	return err
}
