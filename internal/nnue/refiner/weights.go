// Package refiner is a small graph network over the nine boards. It looks at a position once, and
// corrects a network's view of each move from it. docs/network.md describes it.
package refiner

import (
	"bytes"
	"encoding/binary"
	"errors"
	"unsafe"

	"golang.org/x/sys/cpu"
)

const (
	// Width is the number of channels that describe a board.
	Width = 32
	// Rounds is how often the boards hear from each other.
	Rounds = 3
	// Traits is the number of traits that a board may have.
	Traits = 2272
	// TraitsOfABoard is how many of them it has at once.
	TraitsOfABoard = 4
)

// The fixed-point scales. Activations have seven bits, so that two products fit in sixteen.
const (
	ActivationScale = 1 << 5
	MaxActivation   = 127
	WeightScale     = 1 << weightShift
	OutputScale     = 1 << 16
	weightShift     = 6
)

// Vector is the activations of all channels.
type Vector [Width]uint8

// Thresholds holds what is taken from a message before it is heard.
type Thresholds struct {
	// Cells is by the Cell that the message comes through.
	Cells       [CellKinds]Vector
	Line, Board Vector
}

// Dense is a layer whose inputs are a row, and the whole position. Weights are indexed
// by four inputs, output, and input within the four, which is the order the vector code reads.
type Dense struct {
	Row    [rowInputs / 4][Width][4]int8
	Whole  [wholeInputs / 4][Width][4]int8
	Biases [Width]int16
}

const rowInputs, wholeInputs = 3 * Width, 2 * Width

// Layer is one round of messages, and what is made of them.
type Layer struct {
	Thresholds Thresholds
	Dense      Dense
}

// Weights is a whole refiner. Its file is a signature followed by this, little-endian.
type Weights struct {
	// Layers holds the boards' rounds, and then the moves' layer.
	Layers  [Rounds + 1]Layer
	Outputs Outputs
	Traits  [Traits][Width]int8
}

// Outputs turns a move's vector into a Correction.
type Outputs struct{ First, Second [Width]int16 }

// GuideWeights is a refiner for the defender's moves and one for the attacker's. A guide
// has three outputs, so each has more. Its file is like that of Weights.
type GuideWeights struct{ Defender, Attacker SideWeights }

// SideWeights is half of GuideWeights.
type SideWeights struct {
	Weights Weights
	More    Outputs
}

// Kind is what a file may hold.
type Kind interface{ Weights | GuideWeights }

const signature = "uttt-refiner-1\n"

// Encode returns the refiner's file.
func (w *Weights) Encode() ([]byte, error) {
	return binary.Append([]byte(signature), binary.LittleEndian, w)
}

// Encode returns the refiner's file.
func (w *GuideWeights) Encode() ([]byte, error) {
	return binary.Append([]byte(signature), binary.LittleEndian, w)
}

// Check returns the error that Decode would, without reading the weights.
func Check[W Kind](file []byte) error {
	if body, ok := bytes.CutPrefix(file, []byte(signature)); !ok || len(body) != int(unsafe.Sizeof(*new(W))) {
		return errors.New("not a refiner's file of this version")
	}
	return nil
}

// Decode returns the weights in a refiner's file.
func Decode[W Kind](file []byte) (*W, error) {
	if err := Check[W](file); err != nil {
		return nil, err
	}
	w, body := new(W), file[len(signature):]
	// Decoding takes over a millisecond, which every command that searches would pay.
	if !cpu.IsBigEndian {
		copy(unsafe.Slice((*byte)(unsafe.Pointer(w)), len(body)), body)
		return w, nil
	}
	_, err := binary.Decode(body, binary.LittleEndian, w)
	return w, err
}
