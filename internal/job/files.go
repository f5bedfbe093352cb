package job

// File is one uploaded file.
type File struct {
	Name    string
	Content []byte
	// SHA256 is that of the file as it was sent, in hexadecimal. It is set as the file is received.
	SHA256 string
}

// Document is what is read as a whole: one PDF, or files that may hold the pages of one registry.
type Document struct {
	Files []File
	// Digest identifies the bytes that were sent, and what a password did to them.
	Digest string
	// Pictures are the places of those of its files that are pictures, and so one page each.
	Pictures []int
}

// Bytes adds the sizes of its files.
func (d Document) Bytes() (total int64) {
	for _, file := range d.Files {
		total += int64(len(file.Content))
	}
	return total
}
