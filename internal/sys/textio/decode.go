// Package textio reads text as editors on any system save it.
package textio

import (
	"bufio"
	"bytes"
	"io"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const byteOrderMark = '\ufeff'

// NewReader returns the text of r as UTF-8 with "\n" line ends and no
// byte-order marks. It reads UTF-8, UTF-16 with or without a mark, and
// Windows-1252. It never waits for more input than it needs, so it suits pipes.
func NewReader(r io.Reader) io.Reader { return &reader{source: r} }

type reader struct {
	source  io.Reader
	decoded io.Reader
}

func (r *reader) Read(p []byte) (int, error) {
	if r.decoded == nil {
		buffered := bufio.NewReader(r.source)
		head, err := firstBytes(buffered)
		if err != nil {
			return 0, err
		}
		var text io.Reader = buffered
		if order, ok := utf16Order(head); ok {
			text = transform.NewReader(text, unicode.UTF16(order, unicode.IgnoreBOM).NewDecoder())
		}
		r.decoded = transform.NewReader(text, &cleaner{})
	}
	return r.decoded.Read(p)
}

// firstBytes returns what has arrived, waiting only for the first character.
func firstBytes(r *bufio.Reader) ([]byte, error) {
	if _, err := r.Peek(1); err != nil {
		return nil, err
	}
	if head, _ := r.Peek(r.Buffered()); len(head) > 1 || head[0] == '\n' {
		return head, nil
	}
	head, _ := r.Peek(2) // A failure here comes again on the next read.
	return head, nil
}

// utf16Order knows UTF-16 by its mark, or else by the zero half of its ASCII characters.
func utf16Order(head []byte) (order unicode.Endianness, ok bool) {
	switch {
	case bytes.HasPrefix(head, []byte{0xff, 0xfe}):
		return unicode.LittleEndian, true
	case bytes.HasPrefix(head, []byte{0xfe, 0xff}):
		return unicode.BigEndian, true
	}
	var zeros [2]int
	for i, b := range head {
		if b == 0 {
			zeros[i%2]++
		}
	}
	if zeros[0] > zeros[1] {
		return unicode.BigEndian, (zeros[0]-zeros[1])*8 > len(head)
	}
	return unicode.LittleEndian, (zeros[1]-zeros[0])*8 > len(head)
}

// cleaner mends line ends, drops byte-order marks (joined files have them in
// the middle), and takes bytes that are not UTF-8 for Windows-1252.
type cleaner struct{ afterCR bool }

func (c *cleaner) Reset() { c.afterCR = false }

func (c *cleaner) Transform(dst, src []byte, atEOF bool) (written, read int, err error) {
	for read < len(src) {
		if len(dst)-written < utf8.UTFMax {
			return written, read, transform.ErrShortDst
		}
		char, size := rune(src[read]), 1
		if char >= utf8.RuneSelf {
			if !atEOF && !utf8.FullRune(src[read:]) {
				return written, read, transform.ErrShortSrc
			}
			if char, size = utf8.DecodeRune(src[read:]); size == 1 {
				char = charmap.Windows1252.DecodeByte(src[read])
			}
		}
		switch {
		case char == '\r':
			written += utf8.EncodeRune(dst[written:], '\n')
		case char != byteOrderMark && (char != '\n' || !c.afterCR):
			written += utf8.EncodeRune(dst[written:], char)
		}
		c.afterCR = char == '\r'
		read += size
	}
	return written, read, nil
}
