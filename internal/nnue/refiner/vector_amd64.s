//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// A Vector is 32 bytes, or one Y register. A Pass and a Position start with their boards.
#define ROW 96

#define TRAIT(N) \
	MOVWQZX (Board_Traits+2*N)(SI), AX; \
	SHLQ    $5, AX; \
	VPADDSB Weights_Traits(BX)(AX*1), Y0, Y0

// func embedAVX2(p *Pass, position *Position, w *Weights)
TEXT ·embedAVX2(SB), NOSPLIT, $0-24
	MOVQ  p+0(FP), DI
	MOVQ  position+8(FP), SI
	MOVQ  w+16(FP), BX
	MOVQ  $9, CX
	VPXOR Y1, Y1, Y1

board:
	VPXOR   Y0, Y0, Y0
	TRAIT(0); TRAIT(1); TRAIT(2); TRAIT(3)
	VPMAXSB Y1, Y0, Y0
	VMOVDQU Y0, (DI)
	ADDQ    $Board__size, SI
	ADDQ    $ROW, DI
	DECQ    CX
	JNZ     board
	VZEROUPPER
	RET

// In listenAVX2, Y9 is the loudest message so far, Y10 the sum of all, and Y15 MaxActivation.

#define FIRST(Y) VMOVDQA Y, Y9; VMOVDQA Y, Y10
#define HEAR(Y) VPMAXUB Y, Y9, Y9; VPADDUSB Y, Y10, Y10

#define HEARD(TO) \
	VPSRLW   $1, Y10, Y10; \
	VPAND    Y15, Y10, Y10; \
	VPMINUB  Y15, Y9, Y9; \
	VPBLENDD $0xf0, Y10, Y9, Y9; \
	VMOVDQU  Y9, TO

// EACH_BOARD has the nine boards' vectors, Y0 to Y8, heard over the thresholds that a step takes off.
#define EACH_BOARD(STEP) \
	STEP(0, Y0); FIRST(Y11); STEP(1, Y1); HEAR(Y11); STEP(2, Y2); HEAR(Y11); \
	STEP(3, Y3); HEAR(Y11); STEP(4, Y4); HEAR(Y11); STEP(5, Y5); HEAR(Y11); \
	STEP(6, Y6); HEAR(Y11); STEP(7, Y7); HEAR(Y11); STEP(8, Y8); HEAR(Y11)

#define TO_WHOLE(N, Y) VPSUBUSB Y12, Y, Y11

#define THROUGH_CELL(N, Y) \
	MOVBQZX  (Board_Cells+N)(SI), AX; \
	VPSUBUSB Thresholds_Cells(BX)(AX*8), Y, Y11

#define LINE(A, B, C, TO) \
	VPADDUSB A, B, TO; \
	VPADDUSB C, TO, TO; \
	VPSUBUSB Y12, TO, TO

#define LINES_OF(BOARD) HEARD((ROW*BOARD+32*const_fromLines)(DI))

// func listenAVX2(p *Pass, position *Position, t *Thresholds, boardsToo bool)
TEXT ·listenAVX2(SB), NOSPLIT, $0-25
	MOVQ         p+0(FP), DI
	MOVQ         position+8(FP), SI
	MOVQ         t+16(FP), BX
	MOVL         $const_MaxActivation, AX
	VMOVD        AX, X15
	VPBROADCASTB X15, Y15
	VMOVDQU      (0*ROW)(DI), Y0
	VMOVDQU      (1*ROW)(DI), Y1
	VMOVDQU      (2*ROW)(DI), Y2
	VMOVDQU      (3*ROW)(DI), Y3
	VMOVDQU      (4*ROW)(DI), Y4
	VMOVDQU      (5*ROW)(DI), Y5
	VMOVDQU      (6*ROW)(DI), Y6
	VMOVDQU      (7*ROW)(DI), Y7
	VMOVDQU      (8*ROW)(DI), Y8
	VMOVDQU      Thresholds_Board(BX), Y12
	EACH_BOARD(TO_WHOLE)
	HEARD(Pass_whole(DI))
	CMPB         boardsToo+24(FP), $0
	JEQ          done
	MOVQ         DI, DX
	MOVQ         $9, CX

board:
	EACH_BOARD(THROUGH_CELL)
	HEARD((32*const_fromTargets)(DX))
	ADDQ $Board__size, SI
	ADDQ $ROW, DX
	DECQ CX
	JNZ  board

	// The lines take the registers of the boards that are no longer needed.
	VMOVDQU Thresholds_Line(BX), Y12
	LINE(Y0, Y4, Y8, Y13) // falling
	LINE(Y2, Y4, Y6, Y14) // rising
	LINE(Y0, Y1, Y2, Y11) // top
	LINE(Y0, Y3, Y6, Y0)  // left
	LINE(Y1, Y4, Y7, Y1)  // centre
	LINE(Y2, Y5, Y8, Y2)  // right
	LINE(Y3, Y4, Y5, Y3)  // middle
	LINE(Y6, Y7, Y8, Y6)  // bottom
	FIRST(Y11); HEAR(Y0); HEAR(Y13); LINES_OF(0)
	FIRST(Y11); HEAR(Y1); LINES_OF(1)
	FIRST(Y11); HEAR(Y2); HEAR(Y14); LINES_OF(2)
	FIRST(Y3); HEAR(Y0); LINES_OF(3)
	FIRST(Y3); HEAR(Y1); HEAR(Y13); HEAR(Y14); LINES_OF(4)
	FIRST(Y3); HEAR(Y2); LINES_OF(5)
	FIRST(Y6); HEAR(Y0); HEAR(Y14); LINES_OF(6)
	FIRST(Y6); HEAR(Y1); LINES_OF(7)
	FIRST(Y6); HEAR(Y2); HEAR(Y13); LINES_OF(8)

done:
	VZEROUPPER
	RET

// ONE_VECTOR runs a step for each four inputs of the vector that starts at so many fours.
#define ONE_VECTOR(STEP, FROM) \
	STEP(FROM); STEP(FROM+1); STEP(FROM+2); STEP(FROM+3); \
	STEP(FROM+4); STEP(FROM+5); STEP(FROM+6); STEP(FROM+7)

// Adding pairs and packing interleave their sources, and this puts them back in order.
DATA packedOrder<>+0(SB)/8, $0x0703060205010400
GLOBL packedOrder<>(SB), RODATA|NOPTR, $8

// In denseAVX2, Y0 to Y3 hold each output's sum in two parts.
#define EIGHT_OUTPUTS(WEIGHTS, SUM) \
	VPMADDUBSW WEIGHTS, Y4, Y5; \
	VPADDW     Y5, SUM, SUM

#define FOUR_INPUTS(INPUTS, AT) \
	VPBROADCASTD INPUTS, Y4; \
	EIGHT_OUTPUTS((AT)(BX), Y0); \
	EIGHT_OUTPUTS((AT+32)(BX), Y1); \
	EIGHT_OUTPUTS((AT+64)(BX), Y2); \
	EIGHT_OUTPUTS((AT+96)(BX), Y3)

#define OF_WHOLE(FOUR) FOUR_INPUTS((4*(FOUR))(SI), Dense_Whole+128*(FOUR))
#define OF_ROW(FOUR) FOUR_INPUTS((4*(FOUR))(DI), Dense_Row+128*(FOUR))

// func denseAVX2(rows []row, whole *[2]Vector, d *Dense)
TEXT ·denseAVX2(SB), NOSPLIT, $0-40
	MOVQ      rows_base+0(FP), DI
	MOVQ      rows_len+8(FP), CX
	MOVQ      whole+24(FP), SI
	MOVQ      d+32(FP), BX
	VPMOVZXBD packedOrder<>(SB), Y12
	VPXOR     Y13, Y13, Y13
	VPMOVZXWD (Dense_Biases+0)(BX), Y0
	VPMOVZXWD (Dense_Biases+16)(BX), Y1
	VPMOVZXWD (Dense_Biases+32)(BX), Y2
	VPMOVZXWD (Dense_Biases+48)(BX), Y3
	ONE_VECTOR(OF_WHOLE, 0); ONE_VECTOR(OF_WHOLE, 8)
	VMOVDQA   Y0, Y8
	VMOVDQA   Y1, Y9
	VMOVDQA   Y2, Y10
	VMOVDQA   Y3, Y11

row:
	VMOVDQA   Y8, Y0
	VMOVDQA   Y9, Y1
	VMOVDQA   Y10, Y2
	VMOVDQA   Y11, Y3
	ONE_VECTOR(OF_ROW, 0); ONE_VECTOR(OF_ROW, 8); ONE_VECTOR(OF_ROW, 16)
	VPHADDW   Y1, Y0, Y0
	VPHADDW   Y3, Y2, Y2
	VPSRAW    $const_weightShift, Y0, Y0
	VPSRAW    $const_weightShift, Y2, Y2
	VPACKSSWB Y2, Y0, Y0
	VPMAXSB   Y13, Y0, Y0
	VPERMD    Y0, Y12, Y0
	VMOVDQU   Y0, (DI)
	ADDQ      $ROW, DI
	DECQ      CX
	JNZ       row
	VZEROUPPER
	RET

// func correctAVX2(corrections []Correction, rows *[81]row, w *Weights)
TEXT ·correctAVX2(SB), NOSPLIT, $0-40
	MOVQ corrections_base+0(FP), DI
	MOVQ corrections_len+8(FP), CX
	MOVQ rows+24(FP), SI
	MOVQ w+32(FP), BX

move:
	VPMOVZXBW    (SI), Y0
	VPMOVZXBW    16(SI), Y1
	VPMADDWD     (Outputs_Second)(BX), Y0, Y2
	VPMADDWD     (Outputs_Second+32)(BX), Y1, Y3
	VPMADDWD     (Outputs_First)(BX), Y0, Y0
	VPMADDWD     (Outputs_First+32)(BX), Y1, Y1
	VPADDD       Y1, Y0, Y0
	VPADDD       Y3, Y2, Y2
	VPUNPCKLDQ   Y2, Y0, Y1
	VPUNPCKHDQ   Y2, Y0, Y0
	VPADDD       Y1, Y0, Y0
	VEXTRACTI128 $1, Y0, X1
	VPADDD       X1, X0, X0
	VPSRLDQ      $8, X0, X1
	VPADDD       X1, X0, X0
	VMOVQ        X0, (DI)
	ADDQ         $ROW, SI
	ADDQ         $Correction__size, DI
	DECQ         CX
	JNZ          move
	VZEROUPPER
	RET

// These are the low words of two registers of sums.
DATA lowWords<>+0(SB)/8, $0x0e0c0a0806040200
DATA lowWords<>+8(SB)/8, $0x1e1c1a1816141210
DATA lowWords<>+16(SB)/8, $0x2e2c2a2826242220
DATA lowWords<>+24(SB)/8, $0x3e3c3a3836343230
GLOBL lowWords<>(SB), RODATA|NOPTR, $32

// In denseAVX512, a multiply-add takes several cycles. So the whole position's sums are kept in four
// parts, and five or nine rows go together. Z28 and Z29 are weights, and Z30 is what the whole position adds.
#define MULTIPLY(INPUTS, LOW, HIGH) \
	VPBROADCASTD INPUTS, Z27; \
	VPDPBUSD     Z28, Z27, LOW; \
	VPDPBUSD     Z29, Z27, HIGH

#define WEIGHTS(AT) VMOVDQU64 (AT)(BX), Z28; VMOVDQU64 (AT+64)(BX), Z29

#define PART(FOUR, LOW, HIGH) WEIGHTS(Dense_Whole+128*(FOUR)); MULTIPLY((4*(FOUR))(SI), LOW, HIGH)
#define FOUR_PARTS(FROM) PART(FROM, Z0, Z1); PART(FROM+1, Z2, Z3); PART(FROM+2, Z4, Z5); PART(FROM+3, Z6, Z7)

#define TOTAL(A, B, C, D, TO) \
	VPADDD B, A, A; \
	VPADDD D, C, C; \
	VPADDD C, A, TO

#define FIVE_ROWS(STEP) STEP(0, Z0, Z1); STEP(1, Z2, Z3); STEP(2, Z4, Z5); STEP(3, Z6, Z7); STEP(4, Z8, Z9)
#define NINE_ROWS(STEP) FIVE_ROWS(STEP); STEP(5, Z10, Z11); STEP(6, Z12, Z13); STEP(7, Z14, Z15); STEP(8, Z16, Z17)

#define ZERO(N, LOW, HIGH) VPXORD LOW, LOW, LOW; VPXORD HIGH, HIGH, HIGH
#define FOUR_OF_ROW(N, LOW, HIGH) MULTIPLY((N*ROW)(DI)(AX*1), LOW, HIGH)

#define ACTIVATE(N, LOW, HIGH) \
	VPERMT2W HIGH, Z26, LOW; \
	VPADDW   Z30, LOW, LOW; \
	VPSRAW   $const_weightShift, LOW, LOW; \
	VPMAXSW  Z25, LOW, LOW; \
	VPMOVSWB LOW, Y27; \
	VMOVDQU8 Y27, (N*ROW)(DI)

#define BLOCK(LOOP, ROWS) \
	ROWS(ZERO); \
	XORL AX, AX; \
	LEAQ Dense_Row(BX), DX; \
LOOP: \
	VMOVDQU64 (DX), Z28; \
	VMOVDQU64 64(DX), Z29; \
	ROWS(FOUR_OF_ROW); \
	ADDQ $128, DX; \
	ADDQ $4, AX; \
	CMPQ AX, $ROW; \
	JNE  LOOP; \
	ROWS(ACTIVATE)

// func denseAVX512(rows []row, whole *[2]Vector, d *Dense)
TEXT ·denseAVX512(SB), NOSPLIT, $0-40
	MOVQ      rows_base+0(FP), DI
	MOVQ      rows_len+8(FP), CX
	MOVQ      whole+24(FP), SI
	MOVQ      d+32(FP), BX
	VPMOVZXBW lowWords<>(SB), Z26
	ZERO(0, Z24, Z25)
	FIVE_ROWS(ZERO)
	FOUR_PARTS(0); FOUR_PARTS(4); FOUR_PARTS(8); FOUR_PARTS(12)
	TOTAL(Z0, Z2, Z4, Z6, Z30)
	TOTAL(Z1, Z3, Z5, Z7, Z31)
	VPERMT2W  Z31, Z26, Z30
	VPADDW    Dense_Biases(BX), Z30, Z30

more:
	CMPQ CX, $5
	JLE  few
	BLOCK(nine, NINE_ROWS)
	ADDQ $(9*ROW), DI
	SUBQ $9, CX
	JGT  more
	VZEROUPPER
	RET

few:
	BLOCK(five, FIVE_ROWS)
	VZEROUPPER
	RET
