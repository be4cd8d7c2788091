//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// Packing interleaves its two sources by quarters, and this puts them back in order.
DATA packedOrder<>+0(SB)/8, $0x0705030106040200
GLOBL packedOrder<>(SB), RODATA|NOPTR, $8

#define UPDATE(AT) \
	VMOVDQU64 (AT)(AX), Z0; \
	VPADDW    (AT)(BX), Z0, Z0; \
	VPSUBW    (AT)(CX), Z0, Z0; \
	VMOVDQU64 Z0, (AT)(DI)

// func updateAVX512(sum, before, added, removed *Row)
TEXT ·updateAVX512(SB), NOSPLIT, $0-32
	MOVQ sum+0(FP), DI
	MOVQ before+8(FP), AX
	MOVQ added+16(FP), BX
	MOVQ removed+24(FP), CX
	UPDATE(0)
	UPDATE(64)
	UPDATE(128)
	UPDATE(192)
	VZEROUPPER
	RET

// In forwardAVX512, R8 points at an Evaluation, whose scratch comes first. Z12 is the packed order,
// Z13 the activation limit, Z14 the lane limit and Z15 zero. Z16 to Z19 are the lanes from before.

#define CLAMPED(AT, BEFORE, Z) \
	VPADDW  (AT)(BX), BEFORE, Z; \
	VPSUBW  (AT)(CX), Z, Z; \
	VPADDW  (AT)(DX), Z, Z; \
	VPADDW  (AT)(R9), Z, Z; \
	VPADDW  (AT)(R10), Z, Z; \
	VPADDW  (AT)(R11), Z, Z; \
	VPADDW  (AT)(R14), Z, Z; \
	VPMAXSW Z15, Z, Z; \
	VPMINSW Z14, Z, Z

#define PRODUCTS(AT, FIRST, SECOND) \
	CLAMPED(AT, FIRST, Z0); \
	CLAMPED(AT+128, SECOND, Z1); \
	VPSLLW    $4, Z0, Z0; \
	VPMULHRSW Z1, Z0, Z0; \
	VMOVDQU64 Z0, (AT)(R8)

#define LAYER1(PAIR, LOW, HIGH) \
	VPBROADCASTD (4*(PAIR))(R8), Z8; \
	VPDPWSSD     (Head_Weights1+128*(PAIR))(SI), Z8, LOW; \
	VPDPWSSD     (Head_Weights1+128*(PAIR)+64)(SI), Z8, HIGH

// A multiply-add takes several cycles, so each sum is kept in four parts.
#define FOUR1(FROM) \
	LAYER1(FROM, Z0, Z1); LAYER1(FROM+1, Z2, Z3); LAYER1(FROM+2, Z4, Z5); LAYER1(FROM+3, Z6, Z7)

#define LAYER2(PAIR, SUM) \
	VPBROADCASTD (4*(PAIR))(R8), Z8; \
	VPDPWSSD     (Head_Weights2+64*(PAIR))(SI), Z8, SUM

#define FOUR2(FROM) \
	LAYER2(FROM, Z0); LAYER2(FROM+1, Z2); LAYER2(FROM+2, Z4); LAYER2(FROM+3, Z6)

#define LAYER3(PAIR, SUM) \
	VPBROADCASTD (Evaluation_hidden2+4*(PAIR))(R8), Y8; \
	VPDPWSSD     (Head_Weights3+32*(PAIR))(SI), Y8, SUM

#define ZERO(A, B, C) VPXOR A, A, A; VPXOR B, B, B; VPXOR C, C, C

#define TOTAL(A, B, C, D) \
	VPADDD B, A, A; \
	VPADDD D, C, C; \
	VPADDD C, A, A; \
	VPSRAD $const_weightShift, A, A

#define ACTIVATE(LOW, HIGH) \
	VPACKUSDW HIGH, LOW, LOW; \
	VPMINUW   Z13, LOW, LOW; \
	VPERMQ    LOW, Z12, LOW

#define NEXT(LOOP) \
	ADDQ $Evaluation__size, R8; \
	CMPQ R8, R13; \
	JCS  LOOP; \
	MOVQ R12, R8

#define ROW(FIELD, REGISTER) \
	MOVL (FIELD)(R8), REGISTER; \
	SHLQ $8, REGISTER; \
	ADDQ DI, REGISTER

// func forwardAVX512(batch []Evaluation, head *Head, before *Row, rows []Row)
TEXT ·forwardAVX512(SB), NOSPLIT, $0-64
	MOVQ   batch_base+0(FP), R12
	MOVQ   batch_len+8(FP), R13
	MOVQ   head+24(FP), SI
	MOVQ   before+32(FP), AX
	MOVQ   rows_base+40(FP), DI
	IMUL3Q $Evaluation__size, R13, R13
	ADDQ   R12, R13
	MOVQ   R12, R8
	VMOVDQU64    (AX), Z16
	VMOVDQU64    64(AX), Z17
	VMOVDQU64    128(AX), Z18
	VMOVDQU64    192(AX), Z19
	VPMOVZXBQ    packedOrder<>(SB), Z12
	MOVL         $const_activationLimit, AX
	VPBROADCASTW AX, Z13
	MOVL         $const_LaneScale, AX
	VPBROADCASTW AX, Z14
	VPXOR        X15, X15, X15

products:
	ROW(Evaluation_removed, CX)
	ROW(Evaluation_added, BX)
	ROW(Evaluation_added+4, DX)
	ROW(Evaluation_added+8, R9)
	ROW(Evaluation_added+12, R10)
	ROW(Evaluation_added+16, R11)
	ROW(Evaluation_added+20, R14)
	PRODUCTS(0, Z16, Z18)
	PRODUCTS(64, Z17, Z19)
	NEXT(products)

layer1:
	VMOVDQU64 Head_Biases1(SI), Z0
	VMOVDQU64 (Head_Biases1+64)(SI), Z1
	ZERO(X2, X4, X6)
	ZERO(X3, X5, X7)
	FOUR1(0); FOUR1(4); FOUR1(8); FOUR1(12)
	FOUR1(16); FOUR1(20); FOUR1(24); FOUR1(28)
	TOTAL(Z0, Z2, Z4, Z6)
	TOTAL(Z1, Z3, Z5, Z7)
	ACTIVATE(Z0, Z1)
	VMOVDQU64 Z0, (R8)
	NEXT(layer1)

layer2:
	VMOVDQU64 Head_Biases2(SI), Z0
	ZERO(X2, X4, X6)
	FOUR2(0); FOUR2(4); FOUR2(8); FOUR2(12)
	TOTAL(Z0, Z2, Z4, Z6)
	ACTIVATE(Z0, Z0)
	VMOVDQU Y0, Evaluation_hidden2(R8)
	NEXT(layer2)

layer3:
	VMOVDQU Head_Biases3(SI), Y0
	VPXOR   X1, X1, X1
	LAYER3(0, Y0); LAYER3(1, Y1); LAYER3(2, Y0); LAYER3(3, Y1)
	LAYER3(4, Y0); LAYER3(5, Y1); LAYER3(6, Y0); LAYER3(7, Y1)
	VPADDD  Y1, Y0, Y0
	VMOVDQU Y0, Evaluation_Output(R8)
	NEXT(layer3)

	VZEROUPPER
	RET
