//go:build !(amd64 || arm64) || purego

package refiner

var embed, listen, dense, correct = embedPlain, listenPlain, densePlain, correctPlain
