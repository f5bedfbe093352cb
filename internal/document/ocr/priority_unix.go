//go:build unix

package ocr

import "syscall"

// yieldCPU has a process give way to the service's quick work. If it cannot, that is only slower.
func yieldCPU(pid int) { _ = syscall.Setpriority(syscall.PRIO_PROCESS, pid, 10) }
