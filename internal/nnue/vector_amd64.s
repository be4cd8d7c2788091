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

// In forwardAVX2, R8 points at an Evaluation, whose scratch comes first. Y13 is the activation limit, Y14 the lane limit and Y15 zero.

#define CLAMPED(AT, Y) \
	LANES(AT, Y); \
	VPADDW  (AT)(DX), Y, Y; \
	VPADDW  (AT)(R9), Y, Y; \
	VPADDW  (AT)(R10), Y, Y; \
	VPADDW  (AT)(R11), Y, Y; \
	VPADDW  (AT)(R14), Y, Y; \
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
	VPBROADCASTD (Evaluation_hidden2+4*(PAIR))(R8), Y8; \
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

// Each layer has its own loop over the batch. One evaluation is a long chain of
// dependent steps, and this lets the processor overlap it with the next.
#define NEXT(LOOP) \
	ADDQ $Evaluation__size, R8; \
	CMPQ R8, R13; \
	JCS  LOOP; \
	MOVQ R12, R8

#define ROW(FIELD, REGISTER) \
	MOVL (FIELD)(R8), REGISTER; \
	SHLQ $8, REGISTER; \
	ADDQ DI, REGISTER

// func forwardAVX2(batch []Evaluation, head *Head, before *Row, rows []Row)
TEXT ·forwardAVX2(SB), NOSPLIT, $0-64
	MOVQ   batch_base+0(FP), R12
	MOVQ   batch_len+8(FP), R13
	MOVQ   head+24(FP), SI
	MOVQ   before+32(FP), AX
	MOVQ   rows_base+40(FP), DI
	IMUL3Q $Evaluation__size, R13, R13
	ADDQ   R12, R13
	MOVQ   R12, R8
	VPBROADCASTW activationLimit<>(SB), Y13
	VPBROADCASTW laneLimit<>(SB), Y14
	VPXOR        Y15, Y15, Y15

products:
	ROW(Evaluation_removed, CX)
	ROW(Evaluation_added, BX)
	ROW(Evaluation_added+4, DX)
	ROW(Evaluation_added+8, R9)
	ROW(Evaluation_added+12, R10)
	ROW(Evaluation_added+16, R11)
	ROW(Evaluation_added+20, R14)
	PRODUCTS(0)
	PRODUCTS(32)
	PRODUCTS(64)
	PRODUCTS(96)
	NEXT(products)

layer1:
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
	NEXT(layer1)

layer2:
	VMOVDQU Head_Biases2(SI), Y0
	VMOVDQU (Head_Biases2+32)(SI), Y1
	EIGHT(LAYER2, 0)
	EIGHT(LAYER2, 8)
	ACTIVATE(Y0, Y1, Evaluation_hidden2)
	NEXT(layer2)

layer3:
	VMOVDQU Head_Biases3(SI), Y0
	EIGHT(LAYER3, 0)
	VMOVDQU Y0, Evaluation_Output(R8)
	NEXT(layer3)

	VZEROUPPER
	RET
