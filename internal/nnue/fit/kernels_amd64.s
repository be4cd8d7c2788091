//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// A row is 128 floats: 512 bytes, or all 16 registers. Input lists are never empty.

#define LOW(STEP) \
	STEP(0, Y0); STEP(32, Y1); STEP(64, Y2); STEP(96, Y3); \
	STEP(128, Y4); STEP(160, Y5); STEP(192, Y6); STEP(224, Y7)

#define HIGH(STEP) \
	STEP(256, Y8); STEP(288, Y9); STEP(320, Y10); STEP(352, Y11); \
	STEP(384, Y12); STEP(416, Y13); STEP(448, Y14); STEP(480, Y15)

#define NEXT_ROW \
	MOVWQZX (BX), AX; \
	SHLQ    $9, AX; \
	ADDQ    SI, AX; \
	ADDQ    $2, BX

#define ZERO(AT, Y) VXORPS Y, Y, Y
#define LOAD(AT, Y) VMOVUPS AT(DI), Y
#define STORE(AT, Y) VMOVUPS Y, AT(DI)
#define GATHER(AT, Y) VADDPS AT(AX), Y, Y
#define SCATTER(AT, Y) VADDPS AT(AX), Y, Y8; VMOVUPS Y8, AT(AX)
#define SCATTER_HIGH(AT, Y) VMOVUPS AT(DI), Y; VADDPS AT(AX), Y, Y; VMOVUPS Y, AT(AX)

// func sumRowsAVX2(sum *[nnue.Lanes]float32, m Model, inputs []uint16)
TEXT ·sumRowsAVX2(SB), NOSPLIT, $0-56
	MOVQ sum+0(FP), DI
	MOVQ m_base+8(FP), SI
	MOVQ inputs_base+32(FP), BX
	MOVQ inputs_len+40(FP), CX
	LOW(ZERO)
	HIGH(ZERO)

next:
	NEXT_ROW
	LOW(GATHER)
	HIGH(GATHER)
	DECQ CX
	JNZ  next
	LOW(STORE)
	HIGH(STORE)
	VZEROUPPER
	RET

// func addToRowsAVX2(m Model, inputs []uint16, change *[nnue.Lanes]float32)
TEXT ·addToRowsAVX2(SB), NOSPLIT, $0-56
	MOVQ m_base+0(FP), SI
	MOVQ inputs_base+24(FP), BX
	MOVQ inputs_len+32(FP), CX
	MOVQ change+48(FP), DI
	LOW(LOAD)

next:
	NEXT_ROW
	LOW(SCATTER)
	HIGH(SCATTER_HIGH)
	DECQ CX
	JNZ  next
	VZEROUPPER
	RET

#define TERM(CELL, Y) VBROADCASTSS CELL, Y9; VFMADD231PS Y8, Y9, Y
#define FLUSH(AT, Y) VADDPS (DI), Y, Y; VMOVUPS Y, (DI); ADDQ R10, DI

// func multiplyTile(sums, a, b *float32, rowStep, cellStep, inner, columns int)
TEXT ·multiplyTile(SB), NOSPLIT, $0-56
	MOVQ sums+0(FP), DI
	MOVQ a+8(FP), AX
	MOVQ b+16(FP), BX
	MOVQ rowStep+24(FP), R8
	MOVQ cellStep+32(FP), R9
	MOVQ inner+40(FP), CX
	MOVQ columns+48(FP), R10
	SHLQ $2, R8
	SHLQ $2, R9
	SHLQ $2, R10
	LEAQ (R8)(R8*2), R11
	LEAQ (AX)(R8*4), DX
	LOW(ZERO)

next:
	VMOVUPS (BX), Y8
	TERM((AX), Y0)
	TERM((AX)(R8*1), Y1)
	TERM((AX)(R8*2), Y2)
	TERM((AX)(R11*1), Y3)
	TERM((DX), Y4)
	TERM((DX)(R8*1), Y5)
	TERM((DX)(R8*2), Y6)
	TERM((DX)(R11*1), Y7)
	ADDQ R9, AX
	ADDQ R9, DX
	ADDQ R10, BX
	DECQ CX
	JNZ  next
	LOW(FLUSH)
	VZEROUPPER
	RET

// func descendAVX2(weights, gradient, means, squares Model, step *adamStep)
TEXT ·descendAVX2(SB), NOSPLIT, $0-104
	MOVQ weights_base+0(FP), DI
	MOVQ weights_len+8(FP), CX
	MOVQ gradient_base+24(FP), SI
	MOVQ means_base+48(FP), R8
	MOVQ squares_base+72(FP), R9
	MOVQ step+96(FP), AX
	VBROADCASTSS adamStep_floor(AX), Y8
	VBROADCASTSS adamStep_meanShare(AX), Y9
	VBROADCASTSS adamStep_squareShare(AX), Y10
	VBROADCASTSS adamStep_size(AX), Y11
	VBROADCASTSS adamStep_keep(AX), Y12
	VBROADCASTSS adamStep_smallestDivisor(AX), Y13
	VXORPS       Y14, Y14, Y14
	XORQ         AX, AX

next:
	VADDPS       (SI)(AX*4), Y8, Y0  // gradient
	VMOVUPS      Y14, (SI)(AX*4)
	VMOVUPS      (R8)(AX*4), Y1      // mean
	VSUBPS       Y1, Y0, Y3
	VFMADD231PS  Y9, Y3, Y1
	VMOVUPS      Y1, (R8)(AX*4)
	VMOVUPS      (R9)(AX*4), Y2      // square
	VFMSUB213PS  Y2, Y0, Y0
	VFMADD231PS  Y10, Y0, Y2
	VMOVUPS      Y2, (R9)(AX*4)
	VSQRTPS      Y2, Y2
	VADDPS       Y13, Y2, Y2
	VDIVPS       Y2, Y1, Y1
	VMULPS       (DI)(AX*4), Y12, Y3 // weight
	VFNMADD231PS Y11, Y1, Y3
	VMOVUPS      Y3, (DI)(AX*4)
	ADDQ         $8, AX
	CMPQ         AX, CX
	JLT          next
	VZEROUPPER
	RET
