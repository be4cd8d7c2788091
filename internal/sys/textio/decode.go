// Package textio reads text as editors on any system save it, by lines or by JSON values.
package textio

import (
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
func NewReader(r io.Reader) io.Reader {
	return transform.NewReader(transform.NewReader(r, &decoder{}), &cleaner{})
}

// decoder undoes UTF-16. No library call does: unicode.BOMOverride and
// charset.NewReader miss it without its mark, and hold back a short first line.
type decoder struct {
	transform.NopResetter
	chosen transform.Transformer
}

func (d *decoder) Transform(dst, src []byte, atEOF bool) (written, read int, err error) {
	if d.chosen == nil {
		if len(src) < 2 && !atEOF && string(src) != "\n" {
			return 0, 0, transform.ErrShortSrc
		}
		d.chosen = decoderFor(src)
	}
	return d.chosen.Transform(dst, src, atEOF)
}

// decoderFor knows UTF-16 by its mark, or else by the zero half of its ASCII characters.
func decoderFor(head []byte) transform.Transformer {
	var zeros [2]int
	for i, b := range head {
		if b == 0 {
			zeros[i%2]++
		}
	}
	switch lean := 8 * (zeros[1] - zeros[0]); {
	case bytes.HasPrefix(head, []byte{0xff, 0xfe}) || lean > len(head):
		return unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewDecoder()
	case bytes.HasPrefix(head, []byte{0xfe, 0xff}) || -lean > len(head):
		return unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewDecoder()
	}
	return transform.Nop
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
