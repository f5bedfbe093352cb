package picture

import (
	"bytes"
	"context"
	"image"
	"io"
	"slices"
	"sync"
	_ "unsafe" // for go:linkname

	"github.com/bep/imagemeta"
	"github.com/gen2brain/heic"
	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"
	"github.com/tetratelabs/wazero/experimental"
)

// heicHeader stands in for the decoder's own, which reads too little of a file that has EXIF, as every phone's does.
func heicHeader(data io.Reader) (image.Config, error) {
	found, err := imagemeta.Decode(imagemeta.Options{
		R: data.(io.ReadSeeker), ImageFormat: imagemeta.HEIF, Sources: imagemeta.CONFIG,
	})
	return image.Config{Width: found.ImageConfig.Width, Height: found.ImageConfig.Height}, err
}

// A HEIC's header, its grid and each of its tiles give their own sizes, and the decoder believes them all. So it gets
// only the memory that the header's size calls for. It runs as WebAssembly and has no such option, which leaves
// reaching into it for its runtime.
//
//go:linkname heicRuntime github.com/gen2brain/heic.rt
var heicRuntime wazero.Runtime

const heicBaseBytes, heicBytesAPixel = 32 << 20, 12

// allowances hands each decoding's to the instance that is made for it. It holds one, so they cannot be mixed up.
var allowances = make(chan int, 1)

var boundHEIC = sync.OnceFunc(func() {
	heic.Init()
	heicRuntime = boundedRuntime{heicRuntime}
})

func decodeHEIC(from io.Reader) (image.Image, error) {
	data, err := io.ReadAll(from)
	if err != nil {
		return nil, err
	}
	size, err := heicHeader(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	boundHEIC()
	allowances <- heicBaseBytes + 2*len(data) + heicBytesAPixel*size.Width*size.Height
	return heic.Decode(bytes.NewReader(data))
}

type boundedRuntime struct{ wazero.Runtime }

func (r boundedRuntime) InstantiateModule(
	ctx context.Context, compiled wazero.CompiledModule, config wazero.ModuleConfig,
) (api.Module, error) {
	memory := &boundedMemory{most: <-allowances}
	allocate := experimental.MemoryAllocatorFunc(func(_, _ uint64) experimental.LinearMemory { return memory })
	return r.Runtime.InstantiateModule(experimental.WithMemoryAllocator(ctx, allocate), compiled, config)
}

type boundedMemory struct {
	bytes []byte
	most  int
}

func (m *boundedMemory) Reallocate(size uint64) []byte {
	if size > uint64(m.most) {
		return nil
	}
	m.bytes = slices.Grow(m.bytes, int(size)-len(m.bytes))[:size]
	return m.bytes
}

// Free leaves it to the garbage collector, since the decoded image points into it.
func (m *boundedMemory) Free() {}
