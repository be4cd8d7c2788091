//go:build !purego

#include "textflag.h"

// func Prefetch(address unsafe.Pointer)
TEXT ·Prefetch(SB), NOSPLIT, $0-8
	MOVQ       address+0(FP), AX
	PREFETCHT0 (AX)
	RET

// func PrefetchThree(a, b, c unsafe.Pointer)
TEXT ·PrefetchThree(SB), NOSPLIT, $0-24
	MOVQ       a+0(FP), AX
	MOVQ       b+8(FP), BX
	MOVQ       c+16(FP), CX
	PREFETCHT0 (AX)
	PREFETCHT0 (BX)
	PREFETCHT0 (CX)
	RET
