//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// In backwardAVX2, AX points at the errors that a layer starts from. The gradient at DI holds those
// of the hidden layers until it is written. Y10 sums the squares, Y12 and Y13 are the least and
// the most error, Y14 is the lane limit and Y15 zero.

#define CONSTANT(VALUE, X, Y) \
	MOVL         $(VALUE), DX; \
	VMOVD        DX, X; \
	VPBROADCASTW X, Y

#define TERM(AT, SUM) \
	VPMADDWD (AT)(SI), Y8, Y9; \
	VPADDD   Y9, SUM, SUM

#define ZERO(A, B) VPXOR A, A, A; VPXOR B, B, B

// Moves on to the next pair of errors and its weights.
#define NEXT(BYTES, LOOP) \
	ADDQ $4, AX; \
	ADDQ $(BYTES), SI; \
	DECL CX; \
	JNZ  LOOP

// Turns 16 sums into errors, in LOW.
#define ERRORS(LOW, HIGH) \
	VPSRAD    $const_weightShift, LOW, LOW; \
	VPSRAD    $const_weightShift, HIGH, HIGH; \
	VPACKSSDW HIGH, LOW, LOW; \
	VPMAXSW   Y12, LOW, LOW; \
	VPMINSW   Y13, LOW, LOW; \
	VPERMQ    $0xd8, LOW, LOW

// Activations are never negative, so VPSIGNW only clears the errors of the idle units.
#define PASS_BACK(LOW, HIGH, ACTIVATIONS, AT) \
	ERRORS(LOW, HIGH); \
	VPSIGNW (ACTIVATIONS)(R8), LOW, LOW; \
	VMOVDQU LOW, (AT)(DI)

#define CLAMPED(AT, Y) \
	VPMAXSW (AT)(BX), Y15, Y; \
	VPMINSW Y14, Y, Y

// The gradient of the 16 lanes in OWN, which are multiplied by those in OTHER. It spoils SPARE.
#define SLOPES(ERROR, OWN, OTHER, SPARE, AT) \
	VPSLLW    $4, OTHER, Y11; \
	VPMULHRSW ERROR, Y11, Y11; \
	VPSIGNW   OWN, Y11, Y11; \
	VPCMPGTW  OWN, Y14, SPARE; \
	VPAND     SPARE, Y11, Y11; \
	VMOVDQU   Y11, (AT)(DI); \
	VPMADDWD  Y11, Y11, Y11; \
	VPADDD    Y11, Y10, Y10

#define PRODUCTS(LOW, HIGH, AT) \
	ERRORS(LOW, HIGH); \
	CLAMPED(AT, Y8); \
	CLAMPED(AT+2*const_Pairs, Y9); \
	SLOPES(LOW, Y8, Y9, HIGH, AT); \
	SLOPES(LOW, Y9, Y8, HIGH, AT+2*const_Pairs)

// func backwardAVX2(gradient *Row, head *backHead, errors *Errors, e *Evaluation, lanes *Row) int32
TEXT ·backwardAVX2(SB), NOSPLIT, $0-44
	MOVQ gradient+0(FP), DI
	MOVQ head+8(FP), SI
	MOVQ errors+16(FP), AX
	MOVQ e+24(FP), R8
	MOVQ lanes+32(FP), BX
	CONSTANT(-const_errorLimit, X12, Y12)
	CONSTANT(const_errorLimit, X13, Y13)
	CONSTANT(const_LaneScale, X14, Y14)
	ZERO(Y10, Y15)

	ZERO(Y0, Y1)
	MOVL $(const_Outputs/2), CX

layer3:
	VPBROADCASTD (AX), Y8
	TERM(0, Y0); TERM(32, Y1)
	NEXT(4*const_Hidden2, layer3)
	PASS_BACK(Y0, Y1, Evaluation_hidden2, 0)

	ZERO(Y0, Y1); ZERO(Y2, Y3)
	MOVQ DI, AX
	MOVL $(const_Hidden2/2), CX

layer2:
	VPBROADCASTD (AX), Y8
	TERM(0, Y0); TERM(32, Y1); TERM(64, Y2); TERM(96, Y3)
	NEXT(4*const_Hidden1, layer2)
	PASS_BACK(Y0, Y1, Evaluation_hidden1, 0)
	PASS_BACK(Y2, Y3, Evaluation_hidden1+32, 32)

	ZERO(Y0, Y1); ZERO(Y2, Y3); ZERO(Y4, Y5); ZERO(Y6, Y7)
	MOVQ DI, AX
	MOVL $(const_Hidden1/2), CX

layer1:
	VPBROADCASTD (AX), Y8
	TERM(0, Y0); TERM(32, Y1); TERM(64, Y2); TERM(96, Y3)
	TERM(128, Y4); TERM(160, Y5); TERM(192, Y6); TERM(224, Y7)
	NEXT(4*const_Pairs, layer1)
	PRODUCTS(Y0, Y1, 0)
	PRODUCTS(Y2, Y3, 32)
	PRODUCTS(Y4, Y5, 64)
	PRODUCTS(Y6, Y7, 96)

	VEXTRACTI128 $1, Y10, X0
	VPADDD       X0, X10, X0
	VPHADDD      X0, X0, X0
	VPHADDD      X0, X0, X0
	VMOVD        X0, AX
	MOVL         AX, ret+40(FP)
	VZEROUPPER
	RET

#define EACH(STEP) \
	STEP(0, Y0); STEP(32, Y1); STEP(64, Y2); STEP(96, Y3); \
	STEP(128, Y4); STEP(160, Y5); STEP(192, Y6); STEP(224, Y7)

#define SCALE(AT, Y) VPMULHRSW AT(SI), Y8, Y
#define ADD_TO_ROW(AT, Y) VPADDW AT(AX), Y, Y8; VMOVDQU Y8, AT(AX)

// func nudgeAVX2(baked []Row, rows *Rows, gradient *Row, factor int16)
TEXT ·nudgeAVX2(SB), NOSPLIT, $0-42
	MOVQ         baked_base+0(FP), DI
	MOVQ         rows+24(FP), BX
	MOVQ         gradient+32(FP), SI
	MOVWLZX      factor+40(FP), DX
	VMOVD        DX, X8
	VPBROADCASTW X8, Y8
	EACH(SCALE)
	MOVL $(const_Places+1), CX

row:
	MOVL (BX), AX
	SHLQ $8, AX
	ADDQ DI, AX
	EACH(ADD_TO_ROW)
	ADDQ $4, BX
	DECL CX
	JNZ  row
	VZEROUPPER
	RET

#define LOAD(AT, Y) VMOVDQU AT(AX), Y
#define ADD(AT, Y) VPADDW AT(AX), Y, Y
#define STORE(AT, Y) VMOVDQU Y, AT(AX)

// func sumRowsAVX2(sum, first *Row, baked []Row, rows []uint32)
TEXT ·sumRowsAVX2(SB), NOSPLIT, $0-64
	MOVQ first+8(FP), AX
	MOVQ baked_base+16(FP), DI
	MOVQ rows_base+40(FP), BX
	MOVQ rows_len+48(FP), CX
	EACH(LOAD)

row:
	MOVL (BX), AX
	SHLQ $8, AX
	ADDQ DI, AX
	EACH(ADD)
	ADDQ $4, BX
	DECL CX
	JNZ  row
	MOVQ sum+0(FP), AX
	EACH(STORE)
	VZEROUPPER
	RET
