//go:build !purego

#include "textflag.h"

// A row is 128 floats: 512 bytes, or all 16 registers. Other lengths are multiples of 8, and not 0.

#define LOW(STEP) \
	STEP(0, Y0); STEP(32, Y1); STEP(64, Y2); STEP(96, Y3); \
	STEP(128, Y4); STEP(160, Y5); STEP(192, Y6); STEP(224, Y7)

#define HIGH(STEP) \
	STEP(256, Y8); STEP(288, Y9); STEP(320, Y10); STEP(352, Y11); \
	STEP(384, Y12); STEP(416, Y13); STEP(448, Y14); STEP(480, Y15)

// EACH_ROW runs the steps for each input DX in the list at BX, of length CX, with AX at its row.
#define EACH_ROW(LOOP, TEST, FIRST, LOW_STEP, HIGH_STEP) \
	JMP TEST; \
LOOP: \
	MOVWQZX (BX), DX; \
	IMUL3Q  $512, DX, AX; \
	ADDQ    SI, AX; \
	ADDQ    $2, BX; \
	FIRST; \
	LOW(LOW_STEP); \
	HIGH(HIGH_STEP); \
TEST: \
	DECQ CX; \
	JGE  LOOP

#define ZERO(AT, Y) VXORPS Y, Y, Y
#define LOAD(AT, Y) VMOVUPS AT(DI), Y
#define STORE(AT, Y) VMOVUPS Y, AT(DI)
#define ADD_ROW(AT, Y) VADDPS AT(AX), Y, Y
#define SUBTRACT_ROW(AT, Y) VSUBPS AT(AX), Y, Y
#define FACTOR VBROADCASTSS (R8)(DX*4), Y15
#define RAISE(AT, Y) VMOVUPS AT(AX), Y8; VFMADD231PS Y, Y15, Y8; VMOVUPS Y8, AT(AX)
#define LOWER(AT, Y) VMOVUPS AT(AX), Y8; VFNMADD231PS Y, Y15, Y8; VMOVUPS Y8, AT(AX)
#define RAISE_HIGH(AT, Y) RAISE(AT, AT(DI))
#define LOWER_HIGH(AT, Y) LOWER(AT, AT(DI))

// func sumRowsAVX2(sum *lanes, m Model, added, removed []uint16)
TEXT ·sumRowsAVX2(SB), NOSPLIT, $0-80
	MOVQ sum+0(FP), DI
	MOVQ m_base+8(FP), SI
	LOW(LOAD)
	HIGH(LOAD)
	MOVQ added_base+32(FP), BX
	MOVQ added_len+40(FP), CX
	EACH_ROW(add, moreAdded, NOP, ADD_ROW, ADD_ROW)
	MOVQ removed_base+56(FP), BX
	MOVQ removed_len+64(FP), CX
	EACH_ROW(remove, moreRemoved, NOP, SUBTRACT_ROW, SUBTRACT_ROW)
	LOW(STORE)
	HIGH(STORE)
	VZEROUPPER
	RET

// func addToRowsAVX2(m Model, added, removed []uint16, change *lanes, factors *[nnue.Inputs]float32)
TEXT ·addToRowsAVX2(SB), NOSPLIT, $0-88
	MOVQ m_base+0(FP), SI
	MOVQ change+72(FP), DI
	MOVQ factors+80(FP), R8
	LOW(LOAD)
	MOVQ added_base+24(FP), BX
	MOVQ added_len+32(FP), CX
	EACH_ROW(add, moreAdded, FACTOR, RAISE, RAISE_HIGH)
	MOVQ removed_base+48(FP), BX
	MOVQ removed_len+56(FP), CX
	EACH_ROW(remove, moreRemoved, FACTOR, LOWER, LOWER_HIGH)
	VZEROUPPER
	RET

// These go down from CX to the start of their slices.
#define NEXT_EIGHT \
	SUBQ $8, CX; \
	JGT  next; \
	VZEROUPPER

// func clampAVX2(clamped, sums []float32, limit float32)
TEXT ·clampAVX2(SB), NOSPLIT, $0-52
	MOVQ         clamped_base+0(FP), DI
	MOVQ         clamped_len+8(FP), CX
	MOVQ         sums_base+24(FP), SI
	VBROADCASTSS limit+48(FP), Y1
	VXORPS       Y2, Y2, Y2

next:
	VMAXPS  -32(SI)(CX*4), Y2, Y0
	VMINPS  Y1, Y0, Y0
	VMOVUPS Y0, -32(DI)(CX*4)
	NEXT_EIGHT
	RET

// func gateAVX2(errs, clamped []float32, limit float32)
TEXT ·gateAVX2(SB), NOSPLIT, $0-52
	MOVQ         errs_base+0(FP), DI
	MOVQ         errs_len+8(FP), CX
	MOVQ         clamped_base+24(FP), SI
	VBROADCASTSS limit+48(FP), Y1
	VXORPS       Y2, Y2, Y2

next:
	VMOVUPS -32(SI)(CX*4), Y0
	VCMPPS  $1, Y0, Y2, Y3 // 0 < clamped
	VCMPPS  $1, Y1, Y0, Y0 // clamped < limit
	VANDPS  Y3, Y0, Y0
	VANDPS  -32(DI)(CX*4), Y0, Y0
	VMOVUPS Y0, -32(DI)(CX*4)
	NEXT_EIGHT
	RET

// func addProductsAVX2(sums, a, b []float32)
TEXT ·addProductsAVX2(SB), NOSPLIT, $0-72
	MOVQ sums_base+0(FP), DI
	MOVQ sums_len+8(FP), CX
	MOVQ a_base+24(FP), AX
	MOVQ b_base+48(FP), BX

next:
	VMOVUPS     -32(DI)(CX*4), Y0
	VMOVUPS     -32(AX)(CX*4), Y1
	VFMADD231PS -32(BX)(CX*4), Y1, Y0
	VMOVUPS     Y0, -32(DI)(CX*4)
	NEXT_EIGHT
	RET

// func activateAVX2(sums []float32, limit, scale float32)
TEXT ·activateAVX2(SB), NOSPLIT, $0-32
	MOVQ         sums_base+0(FP), DI
	MOVQ         sums_len+8(FP), CX
	VBROADCASTSS limit+24(FP), Y1
	VBROADCASTSS scale+28(FP), Y3
	VXORPS       Y2, Y2, Y2
	VDIVPS       Y3, Y3, Y4
	VDIVPS       Y3, Y4, Y4

next:
	VMAXPS   -32(DI)(CX*4), Y2, Y0
	VMINPS   Y1, Y0, Y0
	VMULPS   Y3, Y0, Y0
	VROUNDPS $9, Y0, Y0 // down
	VMULPS   Y4, Y0, Y0
	VMOVUPS  Y0, -32(DI)(CX*4)
	NEXT_EIGHT
	RET

// func overflowAVX2(errs, sums []float32, limit, weight float32)
TEXT ·overflowAVX2(SB), NOSPLIT, $0-56
	MOVQ         errs_base+0(FP), DI
	MOVQ         errs_len+8(FP), CX
	MOVQ         sums_base+24(FP), SI
	VBROADCASTSS limit+48(FP), Y1
	VBROADCASTSS weight+52(FP), Y3
	VXORPS       Y2, Y2, Y2
	VSUBPS       Y1, Y2, Y2

next:
	VMOVUPS -32(SI)(CX*4), Y4
	VMAXPS  Y4, Y2, Y0
	VMINPS  Y1, Y0, Y0
	VSUBPS  Y0, Y4, Y0
	VMULPS  Y3, Y0, Y0
	VMOVUPS Y0, -32(DI)(CX*4)
	NEXT_EIGHT
	RET

#define TERM(CELL, Y) VBROADCASTSS CELL, Y9; VFMADD231PS Y8, Y9, Y
#define FLUSH(AT, Y) VADDPS (DI), Y, Y; VMOVUPS Y, (DI); ADDQ R10, DI

// START_TILE takes a tile's arguments from DI, AX, BX and R8 to R10, and turns its steps into bytes.
#define START_TILE \
	SHLQ $2, R8; \
	SHLQ $2, R9; \
	SHLQ $2, R10; \
	LEAQ (R8)(R8*2), R11; \
	LEAQ (AX)(R8*4), DX

#define NEXT_TERMS \
	ADDQ R9, AX; \
	ADDQ R9, DX; \
	ADDQ R10, BX; \
	DECQ CX; \
	JNZ  next

// func multiplyTileAVX2(sums, a, b *float32, rowStep, cellStep, inner, columns int)
TEXT ·multiplyTileAVX2(SB), NOSPLIT, $0-56
	MOVQ sums+0(FP), DI
	MOVQ a+8(FP), AX
	MOVQ b+16(FP), BX
	MOVQ rowStep+24(FP), R8
	MOVQ cellStep+32(FP), R9
	MOVQ inner+40(FP), CX
	MOVQ columns+48(FP), R10
	START_TILE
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
	NEXT_TERMS
	LOW(FLUSH)
	VZEROUPPER
	RET

#define TERMS(CELL, A, B) VBROADCASTSS CELL, Z18; VFMADD231PS Z16, Z18, A; VFMADD231PS Z17, Z18, B
#define FLUSH_BOTH(A, B) VADDPS (DI), A, A; VMOVUPS A, (DI); VADDPS 64(DI), B, B; VMOVUPS B, 64(DI); ADDQ R10, DI

// func multiplyFourTilesAVX512(sums, a, b *float32, rowStep, cellStep, inner, columns int)
TEXT ·multiplyFourTilesAVX512(SB), NOSPLIT, $0-56
	MOVQ sums+0(FP), DI
	MOVQ a+8(FP), AX
	MOVQ b+16(FP), BX
	MOVQ rowStep+24(FP), R8
	MOVQ cellStep+32(FP), R9
	MOVQ inner+40(FP), CX
	MOVQ columns+48(FP), R10
	START_TILE
	LOW(ZERO)
	HIGH(ZERO)

next:
	VMOVUPS (BX), Z16
	VMOVUPS 64(BX), Z17
	TERMS((AX), Z0, Z1)
	TERMS((AX)(R8*1), Z2, Z3)
	TERMS((AX)(R8*2), Z4, Z5)
	TERMS((AX)(R11*1), Z6, Z7)
	TERMS((DX), Z8, Z9)
	TERMS((DX)(R8*1), Z10, Z11)
	TERMS((DX)(R8*2), Z12, Z13)
	TERMS((DX)(R11*1), Z14, Z15)
	NEXT_TERMS
	FLUSH_BOTH(Z0, Z1); FLUSH_BOTH(Z2, Z3); FLUSH_BOTH(Z4, Z5); FLUSH_BOTH(Z6, Z7)
	FLUSH_BOTH(Z8, Z9); FLUSH_BOTH(Z10, Z11); FLUSH_BOTH(Z12, Z13); FLUSH_BOTH(Z14, Z15)
	VZEROUPPER
	RET
