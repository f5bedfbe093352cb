package cli

import (
	"net"
	"os"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestARefusedConnectionIsKnownByWindowsNumberToo(t *testing.T) {
	for number, refused := range map[syscall.Errno]bool{syscall.ECONNREFUSED: true, 10061: true, 10060: false} {
		err := &net.OpError{Op: "dial", Err: os.NewSyscallError("connectex", number)}
		assert.Equal(t, refused, isRefused(err), "%d", number)
	}
}
