//go:build !amd64 || purego

package fit

var multiplyAdd, sumRows, addToRows = multiplyAddPlain, sumRowsPlain, addToRowsPlain
