//go:build !unix

package ocr

func yieldCPU(int) {}
