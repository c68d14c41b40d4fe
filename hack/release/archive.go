package main

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"errors"
	"time"
)

// file is an entry of an archive: a folder if its name ends in a slash, a symbolic link if it has a target.
type file struct {
	name    string
	mode    int64
	content []byte
	target  string
}

// archive returns a gzipped tar file with no trace of when or by whom it was made.
func archive(files ...file) ([]byte, error) {
	var buffer bytes.Buffer
	compressed := gzip.NewWriter(&buffer)
	writer := tar.NewWriter(compressed)
	for _, f := range files {
		header := &tar.Header{Name: f.name, Mode: f.mode, Size: int64(len(f.content)), Linkname: f.target, ModTime: time.Unix(0, 0)}
		if f.target != "" {
			header.Typeflag = tar.TypeSymlink
		}
		if err := writer.WriteHeader(header); err != nil {
			return nil, err
		}
		if _, err := writer.Write(f.content); err != nil {
			return nil, err
		}
	}
	err := errors.Join(writer.Close(), compressed.Close())
	return buffer.Bytes(), err
}
