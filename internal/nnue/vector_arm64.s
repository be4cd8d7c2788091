//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// Instructions that Go's assembler lacks. They take the numbers of V registers, the destination last.
#define ENCODE(OPCODE, M, N, D) WORD $(OPCODE | (M)<<16 | (N)<<5 | (D))

// D.S4 += the products of the low, or the high, four 16-bit lanes.
#define SMLAL(M, N, D)  ENCODE(0x0e608000, M, N, D)
#define SMLAL2(M, N, D) ENCODE(0x4e608000, M, N, D)

// D.H8 = (M × N + 1<<14) >> 15.
#define SQRDMULH(M, N, D) ENCODE(0x6e60b400, M, N, D)

// D.H8 = N << SHIFT, kept within 0 to 65535.
#define SQSHLU(SHIFT, N, D) ENCODE(0x6f006400, 16+SHIFT, N, D)

// The low, or the high, four 16-bit lanes of D = N.S4 >> SHIFT, kept within 0 to 65535.
#define SQSHRUN(SHIFT, N, D)  ENCODE(0x2f008400, 32-SHIFT, N, D)
#define SQSHRUN2(SHIFT, N, D) ENCODE(0x6f008400, 32-SHIFT, N, D)

// V0 to V3 gain or lose the next 32 lanes of a row.
#define APPLY(OP, ROW) \
	VLD1.P 64(ROW), [V4.H8, V5.H8, V6.H8, V7.H8]; \
	OP     V4.H8, V0.H8, V0.H8; \
	OP     V5.H8, V1.H8, V1.H8; \
	OP     V6.H8, V2.H8, V2.H8; \
	OP     V7.H8, V3.H8, V3.H8

// V0 to V3 = the next 32 lanes of before (R1) + added (R2) - removed (R3).
#define LANES \
	VLD1.P 64(R1), [V0.H8, V1.H8, V2.H8, V3.H8]; \
	APPLY(VADD, R2); \
	APPLY(VSUB, R3)

// func update(sum, before, added, removed *Row)
TEXT ·update(SB), NOSPLIT, $0-32
	LDP  sum+0(FP), (R0, R1)
	LDP  added+16(FP), (R2, R3)
	MOVD $(const_Lanes/32), R4

lanes:
	LANES
	VST1.P [V0.H8, V1.H8, V2.H8, V3.H8], 64(R0)
	SUB    $1, R4
	CBNZ   R4, lanes
	RET

// The bit of each of 16 pairs of products, the first pair highest.
DATA pairBits<>+0(SB)/8, $0x1000200040008000
DATA pairBits<>+8(SB)/8, $0x0100020004000800
DATA pairBits<>+16(SB)/8, $0x0010002000400080
DATA pairBits<>+24(SB)/8, $0x0001000200040008
GLOBL pairBits<>(SB), RODATA|NOPTR, $32

// Registers of forward. An Evaluation starts with its scratch, which holds a layer's inputs.
#define EVALUATION       R19
#define REMAINING        R20
#define HEAD             R21
#define BEFORE           R22
#define ROWS             R23
#define ROW_BYTES        R24
#define TOP_BIT          R25
#define INPUTS           R8
#define WEIGHTS          R9
#define NONZERO          R10
#define PAIR_BITS        V28
#define LATER_PAIR_BITS  V29
#define LANE_LIMIT       V30
#define ACTIVATION_LIMIT V31

#define ROW(FIELD, REGISTER) \
	MOVWU (FIELD)(EVALUATION), REGISTER; \
	MADD  ROW_BYTES, ROWS, REGISTER, REGISTER

// V0 to V3 = the next 32 lanes of the first layer, clamped and times 4. Two such
// factors make the 16 that the plain code gives to one.
#define FACTORS \
	LANES; \
	APPLY(VADD, R4); \
	APPLY(VADD, R5); \
	APPLY(VADD, R6); \
	APPLY(VADD, R7); \
	APPLY(VADD, R13); \
	SQSHLU(2, 0, 0); \
	SQSHLU(2, 1, 1); \
	SQSHLU(2, 2, 2); \
	SQSHLU(2, 3, 3); \
	VUMIN LANE_LIMIT.H8, V0.H8, V0.H8; \
	VUMIN LANE_LIMIT.H8, V1.H8, V1.H8; \
	VUMIN LANE_LIMIT.H8, V2.H8, V2.H8; \
	VUMIN LANE_LIMIT.H8, V3.H8, V3.H8

// Shifts a bit into NONZERO for each of the 16 pairs of products in V0 to V3.
#define NOTE_NONZERO \
	VADDP  V1.H8, V0.H8, V0.H8; \
	VADDP  V3.H8, V2.H8, V2.H8; \
	VCMTST V0.H8, V0.H8, V0.H8; \
	VCMTST V2.H8, V2.H8, V2.H8; \
	VAND   PAIR_BITS.B16, V0.B16, V0.B16; \
	VBIT   LATER_PAIR_BITS.B16, V2.B16, V0.B16; \
	VADDV  V0.H8, V0; \
	VMOV   V0.H[0], R12; \
	ORR    NONZERO<<16, R12, NONZERO

// A layer's sums are in V0 and up. Each output has two adjacent lanes, one for each
// input of a pair, because that is how the weights lie. The first starts as the bias.
#define BIASES(FROM, LOW, HIGH) \
	VUXTL  FROM.S2, LOW.D2; \
	VUXTL2 FROM.S4, HIGH.D2

// Two registers of sums gain the pair of inputs in V24, times one register of weights.
#define TERM(FROM, SUMS) \
	SMLAL(24, FROM, SUMS); \
	SMLAL2(24, FROM, SUMS+1)

#define SIXTEEN_TERMS(SUMS) \
	VLD1.P 64(WEIGHTS), [V16.H8, V17.H8, V18.H8, V19.H8]; \
	TERM(16, SUMS); \
	TERM(17, SUMS+2); \
	TERM(18, SUMS+4); \
	TERM(19, SUMS+6)

#define LAYER2 \
	VLD1R.P 4(INPUTS), [V24.S4]; \
	SIXTEEN_TERMS(0)

#define LAYER3 \
	VLD1R.P 4(INPUTS), [V24.S4]; \
	VLD1.P  32(WEIGHTS), [V16.H8, V17.H8]; \
	TERM(16, 0); \
	TERM(17, 2)

#define EIGHT(STEP) STEP; STEP; STEP; STEP; STEP; STEP; STEP; STEP

// Turns four registers of sums into eight inputs of the next layer, in V20, and stores them.
#define ACTIVATE(A, B, C, D, AT) \
	VADDP B.S4, A.S4, V21.S4; \
	VADDP D.S4, C.S4, V22.S4; \
	SQSHRUN(const_weightShift, 21, 20); \
	SQSHRUN2(const_weightShift, 22, 20); \
	VUMIN ACTIVATION_LIMIT.H8, V20.H8, V20.H8; \
	FMOVQ F20, AT(EVALUATION)

// func forward(batch []Evaluation, head *Head, before *Row, rows []Row)
TEXT ·forward(SB), NOSPLIT, $0-64
	MOVD batch_base+0(FP), EVALUATION
	MOVD batch_len+8(FP), REMAINING
	MOVD head+24(FP), HEAD
	MOVD before+32(FP), BEFORE
	MOVD rows_base+40(FP), ROWS
	MOVD $(2*const_Lanes), ROW_BYTES
	MOVD $(1<<63), TOP_BIT
	MOVD $pairBits<>(SB), R0
	VLD1 (R0), [PAIR_BITS.H8, LATER_PAIR_BITS.H8]
	MOVD $(4*const_LaneScale), R0
	VDUP R0, LANE_LIMIT.H8
	MOVD $const_activationLimit, R0
	VDUP R0, ACTIVATION_LIMIT.H8

evaluation:
	MOVD BEFORE, R1
	ROW(Evaluation_added, R2)
	ROW(Evaluation_removed, R3)
	ROW(Evaluation_added+4, R4)
	ROW(Evaluation_added+8, R5)
	ROW(Evaluation_added+12, R6)
	ROW(Evaluation_added+16, R7)
	ROW(Evaluation_added+20, R13)
	MOVD EVALUATION, INPUTS
	MOVD $(const_Pairs/32), R11

firstFactors:
	FACTORS
	VST1.P [V0.H8, V1.H8, V2.H8, V3.H8], 64(INPUTS)
	SUB    $1, R11
	CBNZ   R11, firstFactors

	MOVD EVALUATION, INPUTS
	MOVD $(const_Pairs/32), R11

products:
	FACTORS
	VLD1   (INPUTS), [V4.H8, V5.H8, V6.H8, V7.H8]
	SQRDMULH(4, 0, 0)
	SQRDMULH(5, 1, 1)
	SQRDMULH(6, 2, 2)
	SQRDMULH(7, 3, 3)
	VST1.P [V0.H8, V1.H8, V2.H8, V3.H8], 64(INPUTS)
	NOTE_NONZERO
	SUB    $1, R11
	CBNZ   R11, products

	ADD    $Head_Biases1, HEAD, R0
	VLD1.P 64(R0), [V16.S4, V17.S4, V18.S4, V19.S4]
	VLD1   (R0), [V20.S4, V21.S4, V22.S4, V23.S4]
	BIASES(V16, V0, V1)
	BIASES(V17, V2, V3)
	BIASES(V18, V4, V5)
	BIASES(V19, V6, V7)
	BIASES(V20, V8, V9)
	BIASES(V21, V10, V11)
	BIASES(V22, V12, V13)
	BIASES(V23, V14, V15)
	ADD    $Head_Weights1, HEAD, R0
	LSL    $(64-const_Pairs/2), NONZERO
	CBZ    NONZERO, layer2

	// Most products are zero, so the largest layer visits only the pairs that are not.
layer1:
	CLZ   NONZERO, R11
	LSR   R11, TOP_BIT, R12
	EOR   R12, NONZERO
	ADD   R11<<2, EVALUATION, INPUTS
	ADD   R11<<7, R0, WEIGHTS
	VLD1R (INPUTS), [V24.S4]
	SIXTEEN_TERMS(0)
	SIXTEEN_TERMS(8)
	CBNZ  NONZERO, layer1

layer2:
	ACTIVATE(V0, V1, V2, V3, 0)
	ACTIVATE(V4, V5, V6, V7, 16)
	ACTIVATE(V8, V9, V10, V11, 32)
	ACTIVATE(V12, V13, V14, V15, 48)
	ADD  $Head_Biases2, HEAD, R0
	VLD1 (R0), [V16.S4, V17.S4, V18.S4, V19.S4]
	BIASES(V16, V0, V1)
	BIASES(V17, V2, V3)
	BIASES(V18, V4, V5)
	BIASES(V19, V6, V7)
	MOVD EVALUATION, INPUTS
	ADD  $Head_Weights2, HEAD, WEIGHTS
	EIGHT(LAYER2)
	EIGHT(LAYER2)

	ACTIVATE(V0, V1, V2, V3, Evaluation_hidden2)
	ACTIVATE(V4, V5, V6, V7, (Evaluation_hidden2+16))
	ADD  $Head_Biases3, HEAD, R0
	VLD1 (R0), [V16.S4, V17.S4]
	BIASES(V16, V0, V1)
	BIASES(V17, V2, V3)
	ADD  $Evaluation_hidden2, EVALUATION, INPUTS
	ADD  $Head_Weights3, HEAD, WEIGHTS
	EIGHT(LAYER3)

	VADDP V1.S4, V0.S4, V0.S4
	VADDP V3.S4, V2.S4, V1.S4
	FSTPQ (F0, F1), Evaluation_Output(EVALUATION)
	ADD   $Evaluation__size, EVALUATION
	SUB   $1, REMAINING
	CBNZ  REMAINING, evaluation
	RET
