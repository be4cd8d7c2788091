package render

import (
	"os"

	"golang.org/x/sys/windows"
)

// enableEscapes asks a console to obey escape sequences, which old ones would print.
func enableEscapes(console *os.File) bool {
	handle := windows.Handle(console.Fd())
	var mode uint32
	return windows.GetConsoleMode(handle, &mode) == nil &&
		windows.SetConsoleMode(handle, mode|windows.ENABLE_VIRTUAL_TERMINAL_PROCESSING) == nil
}
