package memory

import (
	"unsafe"

	"golang.org/x/sys/windows"
)

func preferHugePages([]byte) {}

// Total returns the bytes of memory that the machine has, or 0 if unknown.
func Total() int64 {
	var kibibytes uint64
	query := windows.NewLazySystemDLL("kernel32.dll").NewProc("GetPhysicallyInstalledSystemMemory")
	if ok, _, _ := query.Call(uintptr(unsafe.Pointer(&kibibytes))); ok == 0 {
		return 0
	}
	return int64(kibibytes) << 10
}
