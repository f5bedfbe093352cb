package ocr

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"
)

// ErrUnavailable means that Tesseract, or its Korean data, is not installed.
var ErrUnavailable = errors.New("tesseract with Korean data is not on PATH")

// findTesseract returns the path of a Tesseract that can read Korean.
func findTesseract(ctx context.Context) (string, error) {
	path, err := exec.LookPath("tesseract")
	if err != nil {
		return "", ErrUnavailable
	}
	languages, err := runTesseract(ctx, path, nil, "--list-langs")
	if ctx.Err() != nil {
		return "", ctx.Err()
	}
	if err != nil || !slices.Contains(strings.Fields(string(languages)), "kor") {
		return "", ErrUnavailable
	}
	return path, nil
}

// runTesseract uses pipes alone, because the pictures hold personal details. So may its complaints,
// which are therefore dropped.
func runTesseract(ctx context.Context, path string, input []byte, args ...string) ([]byte, error) {
	command := exec.CommandContext(ctx, path, args...)
	// Its threads spin while they wait, which costs more than they save.
	command.Env = append(os.Environ(), "OMP_THREAD_LIMIT=1")
	command.Stdin = bytes.NewReader(input)
	command.WaitDelay = 500 * time.Millisecond
	var output bytes.Buffer
	command.Stdout = &output
	err := command.Start()
	if err == nil {
		yieldCPU(command.Process.Pid)
		err = command.Wait()
	}
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	if err != nil {
		return nil, fmt.Errorf("run tesseract: %w", err)
	}
	return output.Bytes(), nil
}

// recognise reads each picture as one line of text.
func recognise(ctx context.Context, path string, pictures []plane) ([][]guess, error) {
	const rawLine = "13"
	table, err := runTesseract(ctx, path, encodeTIFF(pictures), "stdin", "stdout", "-l", "kor", "--psm",
		rawLine, "--dpi", "300",
		"-c", "tessedit_create_tsv=1", "-c", "tessedit_do_invert=0")
	if err != nil {
		return nil, err
	}
	const pageField, confidenceField, textField = 1, 10, 11
	lines := make([][]guess, len(pictures))
	for row := range strings.Lines(string(table)) {
		fields := strings.Split(row, "\t")
		if len(fields) <= textField {
			continue
		}
		page, pageErr := strconv.Atoi(fields[pageField])
		confidence, confidenceErr := strconv.ParseFloat(fields[confidenceField], 64)
		if pageErr != nil || confidenceErr != nil || page < 1 || page > len(lines) {
			continue // the heading
		}
		for _, char := range fields[textField] {
			if !unicode.IsSpace(char) {
				lines[page-1] = append(lines[page-1], guess{char, max(confidence/100, 0.3)})
			}
		}
	}
	return lines, nil
}

// encodeTIFF writes many pictures as one file, which x/image/tiff cannot. It is the only way to
// pipe Tesseract a batch.
func encodeTIFF(pictures []plane) []byte {
	const (
		width, height, bitsPerSample, photometric, dataOffset, dataLength = 256, 257, 258, 262, 273, 279
		blackIsZero, long                                                 = 1, 4
	)
	order := binary.LittleEndian
	file := []byte("II*\x00")
	for _, p := range pictures {
		// Each directory follows its pixels, and the one before ends with a pointer to it.
		start := len(file) + 4
		file = order.AppendUint32(file, uint32(start+len(p.pix)+len(p.pix)%2))
		for _, v := range p.pix {
			file = append(file, 255-v)
		}
		file = append(file, make([]byte, len(p.pix)%2)...)
		tags := [][2]int{
			{width, p.width}, {height, p.height}, {bitsPerSample, 8},
			{photometric, blackIsZero}, {dataOffset, start}, {dataLength, len(p.pix)},
		}
		file = order.AppendUint16(file, uint16(len(tags)))
		for _, tag := range tags {
			file = order.AppendUint16(order.AppendUint16(file, uint16(tag[0])), long)
			file = order.AppendUint32(order.AppendUint32(file, 1), uint32(tag[1]))
		}
	}
	return order.AppendUint32(file, 0)
}
