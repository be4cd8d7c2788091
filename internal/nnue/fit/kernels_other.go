//go:build !amd64 || purego

package fit

var multiplyAdd, sumRows, addToRows, descend = multiplyAddPlain, sumRowsPlain, addToRowsPlain, descendPlain
