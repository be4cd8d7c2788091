//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// A Vector is 32 bytes, or two registers. A Pass and a Position start with their boards.
#define ROW 96

// Instructions that Go's assembler lacks. They take the numbers of V registers, the destination last.
#define ENCODE(OPCODE, M, N, D) WORD $(OPCODE | (M)<<16 | (N)<<5 | (D))

// These work on 16 bytes: the sum and the difference kept within a byte, and the signed maximum.
#define SQADD(M, N, D) ENCODE(0x4e200c00, M, N, D)
#define UQADD(M, N, D) ENCODE(0x6e200c00, M, N, D)
#define UQSUB(M, N, D) ENCODE(0x6e202c00, M, N, D)
#define UMAX(M, N, D)  ENCODE(0x6e206400, M, N, D)
#define SMAX(M, N, D)  ENCODE(0x4e206400, M, N, D)

// D.H8 += the products of the low, or the high, eight signed bytes.
#define SMLAL(M, N, D)  ENCODE(0x0e208000, M, N, D)
#define SMLAL2(M, N, D) ENCODE(0x4e208000, M, N, D)

// D.S4 += the products of the low, and then the high, four 16-bit lanes.
#define SMLAL_WIDE(M, N, D) ENCODE(0x0e608000, M, N, D); ENCODE(0x4e608000, M, N, D)

// The low, or the high, eight bytes of D = N.H8 >> SHIFT, kept within 0 to 255.
#define SQSHRUN(SHIFT, N, D)  ENCODE(0x2f008400, 16-SHIFT, N, D)
#define SQSHRUN2(SHIFT, N, D) ENCODE(0x6f008400, 16-SHIFT, N, D)

// D.S4 += the products of each four signed bytes of N with one four of M.
#define SDOT(FOUR, M, N, D) ENCODE(0x4f80e000|(FOUR&1)<<21|(FOUR>>1)<<11, M, N, D)

// D.H8 = the low halves of the 32-bit lanes of N, then of M.
#define UZP1(M, N, D) ENCODE(0x4e401800, M, N, D)

#define ZERO(D) ENCODE(0x4f00e400, 0, 0, D)
#define ZERO_FOUR(D) ZERO(D); ZERO(D+1); ZERO(D+2); ZERO(D+3)

#define TRAIT(N) \
	MOVHU (Board_Traits+2*N)(R1), R4; \
	ADD   R4<<5, R2, R4; \
	VLD1  (R4), [V2.B16, V3.B16]; \
	SQADD(2, 0, 0); \
	SQADD(3, 1, 1)

// func embed(p *Pass, position *Position, w *Weights)
TEXT ·embed(SB), NOSPLIT, $0-24
	LDP  p+0(FP), (R0, R1)
	MOVD w+16(FP), R2
	ADD  $Weights_Traits, R2
	MOVD $9, R3
	ZERO(4)

board:
	ZERO(0); ZERO(1)
	TRAIT(0); TRAIT(1); TRAIT(2); TRAIT(3)
	SMAX(4, 0, 0)
	SMAX(4, 1, 1)
	VST1 [V0.B16, V1.B16], (R0)
	ADD  $Board__size, R1
	ADD  $ROW, R0
	SUB  $1, R3
	CBNZ R3, board
	RET

// In listen, board N is in registers 2N and 2N+1. V24 is the loudest message
// so far and V25 the sum of all, V28 and V29 a threshold, and V31 MaxActivation.

#define LOAD(BOARD, LOW, HIGH) FLDPQ (ROW*BOARD)(R0), (LOW, HIGH)
#define START ZERO(24); ZERO(25)
#define HEAR(AT) UMAX(AT, 24, 24); UQADD(AT+1, 25, 25)

#define HEARD(TO) \
	VUMIN V31.B16, V24.B16, V24.B16; \
	VUSHR $1, V25.B16, V25.B16; \
	FSTPQ (F24, F25), TO

#define LESS_THRESHOLD(FROM, TO) UQSUB(28, FROM, TO); UQSUB(29, FROM+1, TO+1)

#define EACH_BOARD(STEP) START; STEP(0); STEP(1); STEP(2); STEP(3); STEP(4); STEP(5); STEP(6); STEP(7); STEP(8)

#define TO_WHOLE(N) LESS_THRESHOLD(2*N, 26); HEAR(26)

#define THROUGH_CELL(N) \
	MOVBU (Board_Cells+N)(R1), R4; \
	ADD   R4<<3, R2, R4; \
	VLD1  (R4), [V28.B16, V29.B16]; \
	TO_WHOLE(N)

#define LINE(A, B, C, TO) \
	UQADD(2*A, 2*B, TO); UQADD(2*A+1, 2*B+1, TO+1); \
	UQADD(2*C, TO, TO); UQADD(2*C+1, TO+1, TO+1); \
	LESS_THRESHOLD(TO, TO)

// The lines take the registers of the boards that are no longer needed.
#define FALLING 18
#define RISING  20
#define TOP     22
#define LEFT    0
#define CENTRE  2
#define RIGHT   4
#define MIDDLE  6
#define BOTTOM  12

#define LINES_OF(BOARD) HEARD((ROW*BOARD+32*const_fromLines)(R0))

// func listen(p *Pass, position *Position, t *Thresholds, boardsToo bool)
TEXT ·listen(SB), NOSPLIT, $0-25
	LDP   p+0(FP), (R0, R1)
	MOVD  t+16(FP), R2
	MOVBU boardsToo+24(FP), R3
	VMOVI $const_MaxActivation, V31.B16
	LOAD(0, F0, F1); LOAD(1, F2, F3); LOAD(2, F4, F5)
	LOAD(3, F6, F7); LOAD(4, F8, F9); LOAD(5, F10, F11)
	LOAD(6, F12, F13); LOAD(7, F14, F15); LOAD(8, F16, F17)
	FLDPQ Thresholds_Board(R2), (F28, F29)
	EACH_BOARD(TO_WHOLE)
	HEARD(Pass_whole(R0))
	CBZ   R3, done
	MOVD  R0, R5
	MOVD  $9, R3

board:
	EACH_BOARD(THROUGH_CELL)
	HEARD((32*const_fromTargets)(R5))
	ADD  $Board__size, R1
	ADD  $ROW, R5
	SUB  $1, R3
	CBNZ R3, board

	FLDPQ Thresholds_Line(R2), (F28, F29)
	LINE(0, 4, 8, FALLING)
	LINE(2, 4, 6, RISING)
	LINE(0, 1, 2, TOP)
	LINE(0, 3, 6, LEFT)
	LINE(1, 4, 7, CENTRE)
	LINE(2, 5, 8, RIGHT)
	LINE(3, 4, 5, MIDDLE)
	LINE(6, 7, 8, BOTTOM)
	START; HEAR(TOP); HEAR(LEFT); HEAR(FALLING); LINES_OF(0)
	START; HEAR(TOP); HEAR(CENTRE); LINES_OF(1)
	START; HEAR(TOP); HEAR(RIGHT); HEAR(RISING); LINES_OF(2)
	START; HEAR(MIDDLE); HEAR(LEFT); LINES_OF(3)
	START; HEAR(MIDDLE); HEAR(CENTRE); HEAR(FALLING); HEAR(RISING); LINES_OF(4)
	START; HEAR(MIDDLE); HEAR(RIGHT); LINES_OF(5)
	START; HEAR(BOTTOM); HEAR(LEFT); HEAR(RISING); LINES_OF(6)
	START; HEAR(BOTTOM); HEAR(CENTRE); LINES_OF(7)
	START; HEAR(BOTTOM); HEAR(RIGHT); HEAR(FALLING); LINES_OF(8)

done:
	RET

// In denseNEON, V0 to V15 hold each output's sum in four parts, and V28 to V31 the sums that a row starts from.

#define SIXTEEN_OUTPUTS(SUM) \
	VLD1.P 64(R5), [V20.B16, V21.B16, V22.B16, V23.B16]; \
	SMLAL(16, 20, SUM); SMLAL2(16, 20, SUM+1); SMLAL(16, 21, SUM+2); SMLAL2(16, 21, SUM+3); \
	SMLAL(16, 22, SUM+4); SMLAL2(16, 22, SUM+5); SMLAL(16, 23, SUM+6); SMLAL2(16, 23, SUM+7)

#define TOTAL(A, B, C, D, START, TO) \
	VADDP B.H8, A.H8, A.H8; \
	VADDP D.H8, C.H8, C.H8; \
	VADDP C.H8, A.H8, A.H8; \
	VADD  START.H8, A.H8, TO.H8

// MULTIPLY takes so many fours of inputs from R4, and their weights from R5.
#define MULTIPLY(LOOP, FOURS, A, B, C, D) \
	ZERO_FOUR(0); ZERO_FOUR(4); ZERO_FOUR(8); ZERO_FOUR(12); \
	MOVD $(FOURS), R6; \
LOOP: \
	VLD1R.P 4(R4), [V16.S4]; \
	SIXTEEN_OUTPUTS(0); \
	SIXTEEN_OUTPUTS(8); \
	SUB  $1, R6; \
	CBNZ R6, LOOP; \
	TOTAL(V0, V1, V2, V3, V28, A); \
	TOTAL(V4, V5, V6, V7, V29, B); \
	TOTAL(V8, V9, V10, V11, V30, C); \
	TOTAL(V12, V13, V14, V15, V31, D)

// ACTIVATE gives the row at R0 the sums in V0 to V3, and goes on to the next. V24 is MaxActivation.
#define ACTIVATE \
	SQSHRUN(const_weightShift, 0, 4); SQSHRUN2(const_weightShift, 1, 4); \
	SQSHRUN(const_weightShift, 2, 5); SQSHRUN2(const_weightShift, 3, 5); \
	VUMIN V24.B16, V4.B16, V4.B16; \
	VUMIN V24.B16, V5.B16, V5.B16; \
	VST1  [V4.B16, V5.B16], (R0); \
	ADD   $ROW, R0

// func denseNEON(rows []row, whole *[2]Vector, d *Dense)
TEXT ·denseNEON(SB), NOSPLIT, $0-40
	LDP   rows_base+0(FP), (R0, R1)
	LDP   whole+24(FP), (R4, R2)
	VMOVI $const_MaxActivation, V24.B16
	ADD   $Dense_Biases, R2, R5
	VLD1  (R5), [V28.H8, V29.H8, V30.H8, V31.H8]
	ADD   $Dense_Whole, R2, R5
	MULTIPLY(ofWhole, const_wholeInputs/4, V28, V29, V30, V31)

row:
	MOVD  R0, R4
	ADD   $Dense_Row, R2, R5
	MULTIPLY(ofRow, const_rowInputs/4, V0, V1, V2, V3)
	ACTIVATE
	SUB   $1, R1
	CBNZ  R1, row
	RET

// In denseDot, three rows go together. V0 to V23 are their sums, V24 to V26 their inputs, and V28 to V31 weights.

#define DOTS(FOUR, INPUTS, SUM) \
	SDOT(FOUR, INPUTS, 28, SUM); SDOT(FOUR, INPUTS, 29, SUM+1); SDOT(FOUR, INPUTS, 30, SUM+2); SDOT(FOUR, INPUTS, 31, SUM+3)

#define ONE_ROW(FOUR, SUM) DOTS(FOUR, 24, SUM)
#define THREE_ROWS(FOUR, SUM) DOTS(FOUR, 24, SUM); DOTS(FOUR, 25, SUM+8); DOTS(FOUR, 26, SUM+16)
#define NEXT_WEIGHTS VLD1.P 64(R5), [V28.B16, V29.B16, V30.B16, V31.B16]
#define FOUR_INPUTS(ROWS, FOUR) NEXT_WEIGHTS; ROWS(FOUR, 0); NEXT_WEIGHTS; ROWS(FOUR, 4)
#define SIXTEEN_INPUTS(ROWS) FOUR_INPUTS(ROWS, 0); FOUR_INPUTS(ROWS, 1); FOUR_INPUTS(ROWS, 2); FOUR_INPUTS(ROWS, 3)

// NARROW sets V0 to V3 to a row's sums, plus V28 to V31.
#define NARROW(SUM) \
	UZP1(SUM+1, SUM, 0); UZP1(SUM+3, SUM+2, 1); UZP1(SUM+5, SUM+4, 2); UZP1(SUM+7, SUM+6, 3); \
	VADD V28.H8, V0.H8, V0.H8; \
	VADD V29.H8, V1.H8, V1.H8; \
	VADD V30.H8, V2.H8, V2.H8; \
	VADD V31.H8, V3.H8, V3.H8

// func denseDot(rows []row, whole *[2]Vector, d *Dense)
TEXT ·denseDot(SB), NOSPLIT, $64-40
	LDP  rows_base+0(FP), (R0, R1)
	LDP  whole+24(FP), (R4, R2)
	ADD  $Dense_Whole, R2, R5
	MOVD $(const_wholeInputs/16), R6
	ZERO_FOUR(0); ZERO_FOUR(4)

ofWhole:
	VLD1.P 16(R4), [V24.B16]
	SIXTEEN_INPUTS(ONE_ROW)
	SUB    $1, R6
	CBNZ   R6, ofWhole
	ADD    $Dense_Biases, R2, R5
	NEXT_WEIGHTS
	NARROW(0)
	MOVD   $start-64(SP), R7
	VST1   [V0.H8, V1.H8, V2.H8, V3.H8], (R7)

block:
	MOVD R0, R4
	ADD  $Dense_Row, R2, R5
	MOVD $(const_rowInputs/16), R6
	ZERO_FOUR(0); ZERO_FOUR(4); ZERO_FOUR(8); ZERO_FOUR(12); ZERO_FOUR(16); ZERO_FOUR(20)

ofRows:
	FMOVQ   ROW(R4), F25
	FMOVQ   (2*ROW)(R4), F26
	FMOVQ.P 16(R4), F24
	SIXTEEN_INPUTS(THREE_ROWS)
	SUB     $1, R6
	CBNZ    R6, ofRows
	VLD1    (R7), [V28.H8, V29.H8, V30.H8, V31.H8]
	VMOVI   $const_MaxActivation, V24.B16
	NARROW(0); ACTIVATE
	NARROW(8); ACTIVATE
	NARROW(16); ACTIVATE
	SUBS    $3, R1
	BGT     block
	RET

#define OUTPUT(WEIGHTS, SUM) SMLAL_WIDE(WEIGHTS, 0, SUM); SMLAL_WIDE(WEIGHTS+1, 1, SUM); SMLAL_WIDE(WEIGHTS+2, 2, SUM); SMLAL_WIDE(WEIGHTS+3, 3, SUM)

// func correct(corrections []Correction, rows *[81]row, w *Weights)
TEXT ·correct(SB), NOSPLIT, $0-40
	LDP  corrections_base+0(FP), (R0, R1)
	LDP  rows+24(FP), (R2, R3)
	ADD  $Outputs_First, R3, R4
	VLD1 (R4), [V16.H8, V17.H8, V18.H8, V19.H8]
	ADD  $Outputs_Second, R3, R4
	VLD1 (R4), [V20.H8, V21.H8, V22.H8, V23.H8]

move:
	VLD1    (R2), [V4.B16, V5.B16]
	VUXTL   V4.B8, V0.H8
	VUXTL2  V4.B16, V1.H8
	VUXTL   V5.B8, V2.H8
	VUXTL2  V5.B16, V3.H8
	ZERO(6); ZERO(7)
	OUTPUT(16, 6)
	OUTPUT(20, 7)
	VADDP   V7.S4, V6.S4, V6.S4
	VADDP   V6.S4, V6.S4, V6.S4
	FMOVD.P F6, Correction__size(R0)
	ADD     $ROW, R2
	SUB     $1, R1
	CBNZ    R1, move
	RET
