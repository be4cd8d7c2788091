// Package nnue evaluates positions with a small quantised network whose first
// layer is updated move by move. docs/network.md describes it.
package nnue

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"runtime"
	"unsafe"
)

// The layers' widths. The first layer's lanes are multiplied in pairs.
const (
	Lanes   = 128
	Pairs   = Lanes / 2
	Hidden1 = 32
	Hidden2 = 16
	Outputs = 8
)

// The fixed-point scales, and the limits that keep every sum within 32 bits.
const (
	LaneScale       = 1 << 10
	WeightScale     = 1 << weightShift
	OutputScale     = activationScale * WeightScale
	MaxWeight       = 7.9
	MaxActivation   = 8
	weightShift     = 10
	activationScale = 1 << 9
	activationLimit = MaxActivation * activationScale
)

// Row is the first layer's lanes, for one input or summed over several.
type Row [Lanes]int16

// Output is the last layer, in units of 1/OutputScale.
type Output [Outputs]int32

// Head is the layers after the first. Weights are indexed by pair of inputs,
// output, and input within the pair, which is the order the vector code reads.
type Head struct {
	Weights1 [Pairs / 2][Hidden1][2]int16
	Weights2 [Hidden1 / 2][Hidden2][2]int16
	Weights3 [Hidden2 / 2][Outputs][2]int16
	Biases1  [Hidden1]int32
	Biases2  [Hidden2]int32
	Biases3  [Outputs]int32
}

// Weights is a whole network. Its file is a signature followed by this, little-endian.
type Weights struct {
	Head Head
	Rows [Inputs]Row
}

const signature = "uttt-nnue-1\n"

// Encode returns the network's file.
func (w *Weights) Encode() ([]byte, error) {
	return binary.Append([]byte(signature), binary.LittleEndian, w)
}

func checkFile(file []byte) error {
	body, ok := bytes.CutPrefix(file, []byte(signature))
	if !ok {
		return errors.New("not a network file of this version")
	}
	if len(body) != int(unsafe.Sizeof(Weights{})) {
		return fmt.Errorf("a network file of %d bytes has the wrong size", len(file))
	}
	return nil
}

// view reads the weights where they lie, on processors that take their byte order at any address.
func view(file []byte) (*Weights, error) {
	if runtime.GOARCH != "amd64" && runtime.GOARCH != "arm64" {
		return Decode(file)
	}
	if err := checkFile(file); err != nil {
		return nil, err
	}
	return (*Weights)(unsafe.Pointer(&file[len(signature)])), nil
}

// Decode returns a copy of the weights in a network's file.
func Decode(file []byte) (*Weights, error) {
	if err := checkFile(file); err != nil {
		return nil, err
	}
	w := new(Weights)
	_, err := binary.Decode(file[len(signature):], binary.LittleEndian, w)
	return w, err
}
