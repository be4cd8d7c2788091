//go:build !purego

#include "go_asm.h"
#include "textflag.h"

DATA laneLimit<>+0(SB)/2, $const_LaneScale
GLOBL laneLimit<>(SB), RODATA|NOPTR, $2
DATA activationLimit<>+0(SB)/2, $const_activationLimit
GLOBL activationLimit<>(SB), RODATA|NOPTR, $2

// Y = before + added - removed, for the 16 lanes at byte AT.
#define LANES(AT, Y) \
	VMOVDQU (AT)(AX), Y; \
	VPADDW  (AT)(BX), Y, Y; \
	VPSUBW  (AT)(CX), Y, Y

#define UPDATE(AT) \
	LANES(AT, Y0); \
	VMOVDQU Y0, (AT)(DI)

// func updateAVX2(sum, before, added, removed *Row)
TEXT ·updateAVX2(SB), NOSPLIT, $0-32
	MOVQ sum+0(FP), DI
	MOVQ before+8(FP), AX
	MOVQ added+16(FP), BX
	MOVQ removed+24(FP), CX
	UPDATE(0)
	UPDATE(32)
	UPDATE(64)
	UPDATE(96)
	UPDATE(128)
	UPDATE(160)
	UPDATE(192)
	UPDATE(224)
	VZEROUPPER
	RET

// In forwardAVX2, R8 points at 32-byte aligned scratch that holds a layer's
// inputs, Y13 is the activation limit, Y14 the lane limit and Y15 zero.

#define CLAMPED(AT, Y) \
	LANES(AT, Y); \
	VPADDW  (AT)(DX), Y, Y; \
	VPMAXSW Y15, Y, Y; \
	VPMINSW Y14, Y, Y

#define PRODUCTS(AT) \
	CLAMPED(AT, Y0); \
	CLAMPED(AT+128, Y1); \
	VPSLLW    $4, Y0, Y0; \
	VPMULHRSW Y1, Y0, Y0; \
	VMOVDQU   Y0, (AT)(R8)

// SUM += the pair of inputs in Y8, times the weights at byte AT of the head.
#define TERM(AT, SUM) \
	VPMADDWD (AT)(SI), Y8, Y9; \
	VPADDD   Y9, SUM, SUM

#define LAYER1(PAIR) \
	VPBROADCASTD (4*(PAIR))(R8), Y8; \
	TERM(Head_Weights1+128*(PAIR), Y0); \
	TERM(Head_Weights1+128*(PAIR)+32, Y1); \
	TERM(Head_Weights1+128*(PAIR)+64, Y2); \
	TERM(Head_Weights1+128*(PAIR)+96, Y3)

#define LAYER2(PAIR) \
	VPBROADCASTD (4*(PAIR))(R8), Y8; \
	TERM(Head_Weights2+64*(PAIR), Y0); \
	TERM(Head_Weights2+64*(PAIR)+32, Y1)

#define LAYER3(PAIR) \
	VPBROADCASTD (4*(PAIR))(R8), Y8; \
	TERM(Head_Weights3+32*(PAIR), Y0)

#define EIGHT(STEP, FROM) \
	STEP(FROM); STEP(FROM+1); STEP(FROM+2); STEP(FROM+3); \
	STEP(FROM+4); STEP(FROM+5); STEP(FROM+6); STEP(FROM+7)

// Turns 16 sums into the next layer's inputs at byte AT of the scratch.
#define ACTIVATE(LOW, HIGH, AT) \
	VPSRAD    $const_weightShift, LOW, LOW; \
	VPSRAD    $const_weightShift, HIGH, HIGH; \
	VPACKUSDW HIGH, LOW, LOW; \
	VPMINUW   Y13, LOW, LOW; \
	VPERMQ    $0xd8, LOW, LOW; \
	VMOVDQU   LOW, (AT)(R8)

// func forwardAVX2(out *Output, head *Head, before, added, removed, forced *Row)
TEXT ·forwardAVX2(SB), NOSPLIT, $160-48
	MOVQ head+8(FP), SI
	MOVQ before+16(FP), AX
	MOVQ added+24(FP), BX
	MOVQ removed+32(FP), CX
	MOVQ forced+40(FP), DX
	LEAQ 31(SP), R8
	ANDQ $~31, R8
	VPBROADCASTW activationLimit<>(SB), Y13
	VPBROADCASTW laneLimit<>(SB), Y14
	VPXOR        Y15, Y15, Y15

	PRODUCTS(0)
	PRODUCTS(32)
	PRODUCTS(64)
	PRODUCTS(96)

	VMOVDQU Head_Biases1(SI), Y0
	VMOVDQU (Head_Biases1+32)(SI), Y1
	VMOVDQU (Head_Biases1+64)(SI), Y2
	VMOVDQU (Head_Biases1+96)(SI), Y3
	EIGHT(LAYER1, 0)
	EIGHT(LAYER1, 8)
	EIGHT(LAYER1, 16)
	EIGHT(LAYER1, 24)
	ACTIVATE(Y0, Y1, 0)
	ACTIVATE(Y2, Y3, 32)

	VMOVDQU Head_Biases2(SI), Y0
	VMOVDQU (Head_Biases2+32)(SI), Y1
	EIGHT(LAYER2, 0)
	EIGHT(LAYER2, 8)
	ACTIVATE(Y0, Y1, 0)

	VMOVDQU Head_Biases3(SI), Y0
	EIGHT(LAYER3, 0)
	MOVQ    out+0(FP), DI
	VMOVDQU Y0, (DI)
	VZEROUPPER
	RET
