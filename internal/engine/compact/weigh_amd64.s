//go:build !purego

#include "go_asm.h"
#include "textflag.h"

#define FILLED(NAME, EIGHT) \
	DATA NAME+0(SB)/8, $(EIGHT); \
	DATA NAME+8(SB)/8, $(EIGHT); \
	DATA NAME+16(SB)/8, $(EIGHT); \
	DATA NAME+24(SB)/8, $(EIGHT); \
	GLOBL NAME(SB), RODATA|NOPTR, $32

#define WORDS(NAME, WORD) FILLED(NAME, (WORD)*0x0001000100010001)

WORDS(lowNibbles<>, 0x0f0f)
WORDS(perSafe<>, const_perSafeReply*0x0101)
WORDS(perQuiet<>, const_perQuietReply*0x0101)
WORDS(pressed<>, const_pressedReplies)
WORDS(byPattern<>, const_placeByPattern)
WORDS(byTarget<>, const_placeByTarget)
WORDS(bySafe<>, const_placeBySafe)
WORDS(byQuiet<>, const_placeByQuiet)
WORDS(tagByPattern<>, const_tagByPattern)
WORDS(tagMask<>, const_tagMask)

// Each lane has its own cell as a set.
DATA ownCell<>+0(SB)/8, $0x0008000400020001
DATA ownCell<>+8(SB)/8, $0x0080004000200010
DATA ownCell<>+16(SB)/8, $0x0800040002000100
DATA ownCell<>+24(SB)/8, $0x8000400020001000
GLOBL ownCell<>(SB), RODATA|NOPTR, $32

DATA nibbleCounts<>+0(SB)/8, $0x0302020102010100
DATA nibbleCounts<>+8(SB)/8, $0x0403030203020201
GLOBL nibbleCounts<>(SB), RODATA|NOPTR, $16

// SI is the choice, DI the hunch and BX a source. Y14 is ownCell, Y13 nibbleCounts, Y12 the empty cells,
// Y11 what toPlace has from the position, and Y10 zero.

// IN sets the lanes of a set's cells to -1, and the others to 0.
#define IN(SET, Y) \
	VPBROADCASTW SET, Y; \
	VPAND        Y14, Y, Y; \
	VPCMPEQW     Y14, Y, Y

// NEXTBIT puts one more set below the bits in a sum, which is negative.
#define NEXTBIT(LANES, SUM) \
	VPADDW SUM, SUM, SUM; \
	VPADDW LANES, SUM, SUM

// COUNT replaces each lane by a factor times its cells. It uses Y9.
#define COUNT(Y, FACTOR) \
	VPSRLW     $4, Y, Y9; \
	VPAND      lowNibbles<>(SB), Y, Y; \
	VPAND      lowNibbles<>(SB), Y9, Y9; \
	VPSHUFB    Y, Y13, Y; \
	VPSHUFB    Y9, Y13, Y9; \
	VPADDB     Y9, Y, Y; \
	VPMADDUBSW FACTOR, Y, Y

// ROW is hashedWeights.at for the nine cells of a row. It reads no further, which might be another cache line. It uses AX and Y9.
#define ROW(HASH, TABLE, X, Y) \
	MOVWLZX      (HASH)(BX), AX; \
	VMOVDQU      (TABLE)(DI)(AX*2), X; \
	VPBROADCASTW (TABLE+16)(DI)(AX*2), Y9; \
	VPBLENDD     $0xf0, Y9, Y, Y; \
	VPBROADCASTW (HASH+2)(BX), Y9; \
	VPSRLW       $(const_tagShift-16), Y9, Y9; \
	VPXOR        Y, Y9, Y9; \
	VPAND        tagMask<>(SB), Y9, Y9; \
	VPCMPEQW     Y10, Y9, Y9; \
	VPAND        Y9, Y, Y; \
	VPSRAW       $const_finerBits, Y, Y

// COMMON adds a weight of the cell in DX to AX.
#define COMMON(LANES, BASE) \
	MOVWLZX (LANES)(BASE)(DX*2), R12; \
	MOVWLSX hunch_common(DI)(R12*2), R12; \
	ADDL    R12, AX

// func weighAVX2(all *choice, h *hunch, empty *[16]game.Mask, patterns *[16]nnue.Pattern)
TEXT ·weighAVX2(SB), NOSPLIT, $32-32
	MOVQ           all+0(FP), SI
	MOVQ           h+8(FP), DI
	MOVQ           empty+16(FP), AX
	MOVQ           patterns+24(FP), CX
	VMOVDQU        ownCell<>(SB), Y14
	VBROADCASTI128 nibbleCounts<>(SB), Y13
	VMOVDQU        (AX), Y12
	VMOVDQU        (CX), Y0
	VPXOR          Y10, Y10, Y10

	VPBROADCASTW choice_planPlace(SI), Y11
	VPMULLW      byPattern<>(SB), Y0, Y1
	VPMULLW      byTarget<>(SB), Y14, Y2
	VPADDW       Y1, Y11, Y11
	VPADDW       Y2, Y11, Y11
	VPBROADCASTW choice_planTag(SI), Y1
	VPMULLW      tagByPattern<>(SB), Y0, Y0
	VPADDW       Y1, Y0, Y0
	VMOVDQU      Y0, choice_toTag(SI)

	IN(choice_shut(SI), Y0)
	IN(choice_threats(SI), Y1)
	NEXTBIT(Y1, Y0)
	IN(choice_theirThreats(SI), Y1)
	NEXTBIT(Y1, Y0)
	VPMOVZXBW    choice_stakes(SI), Y1
	VPAND        lowNibbles<>(SB), Y1, Y1
	VPSLLW       $3, Y1, Y1
	VPBROADCASTW choice_firstTarget(SI), Y2
	VPADDW       Y2, Y1, Y1
	VPSUBW       Y0, Y1, Y1
	VMOVDQU      Y1, choice_target(SI)

	// R8 and R9 are the best two, R10 the source's first option, and R11 the end of those.
	MOVL $const_noRank, R8
	MOVL R8, R9
	XORL R10, R10
	MOVQ choice_count(SI), R11
	SHLL $4, R11
	LEAQ choice_sources(SI), BX

source:
	ROW(source_cell, hunch_cell, X0, Y0)
	ROW(source_fromBoard, hunch_fromBoard, X1, Y1)
	VPADDW  Y1, Y0, Y0
	VMOVDQU Y0, (SP)

	IN(source_spoils(BX), Y0)
	IN(source_blocks(BX), Y1)
	NEXTBIT(Y1, Y0)
	IN(source_captures(BX), Y2)
	NEXTBIT(Y2, Y0)
	IN(source_builds(BX), Y1)
	NEXTBIT(Y1, Y0)
	VPBROADCASTW source_firstEffect(BX), Y3
	VPSUBW       Y0, Y3, Y3
	VMOVDQU      Y3, source_effect(BX)

	// Y0 is here, Y1 built, Y2 won, Y3 the deciders and Y4 the shut boards.
	VPBROADCASTW source_here(BX), Y0
	VPAND        Y0, Y1, Y1
	VPBROADCASTW choice_decisive(SI), Y3
	VPBROADCASTW choice_deciders(SI), Y4
	VPAND        Y1, Y3, Y3
	VPOR         Y4, Y3, Y3
	VPBROADCASTW source_decidersOnceWon(BX), Y4
	VPBLENDVB    Y2, Y4, Y3, Y3
	VPAND        Y0, Y2, Y2
	VPBROADCASTW choice_shutOnceWon(SI), Y4
	VPBROADCASTW choice_shut(SI), Y5
	VPAND        Y2, Y4, Y4
	VPOR         Y5, Y4, Y4

	// Y0 becomes the replies, Y1 the quiet ones and Y3 the safe ones. Y2 is set where there are no deciders.
	VPAND        Y14, Y0, Y0
	VPAND        Y14, Y4, Y5
	VPCMPEQW     Y14, Y5, Y5
	VPOR         Y5, Y0, Y0
	VPANDN       Y12, Y0, Y0
	VPBROADCASTW choice_threats(SI), Y5
	VPBROADCASTW choice_wanted(SI), Y6
	VPOR         Y5, Y1, Y1
	VPANDN       Y1, Y2, Y1
	VPAND        Y6, Y1, Y1
	VPOR         Y4, Y1, Y1
	VPANDN       Y0, Y1, Y1
	VPCMPEQW     Y10, Y3, Y2
	VPOR         Y4, Y3, Y3
	VPANDN       Y3, Y2, Y3
	VPANDN       Y0, Y3, Y3

	VPMULLW bySafe<>(SB), Y3, Y4
	VPMULLW byQuiet<>(SB), Y1, Y5
	VPADDW  Y11, Y4, Y4
	VPADDW  Y5, Y4, Y4
	VMOVDQU Y4, source_toPlace(BX)

	COUNT(Y3, perSafe<>(SB))
	COUNT(Y1, perQuiet<>(SB))
	VPBROADCASTW choice_firstReplies(SI), Y4
	VPANDN       pressed<>(SB), Y2, Y2
	VPCMPEQW     Y10, Y0, Y0
	VPADDW       Y2, Y4, Y4
	VPSUBW       Y0, Y4, Y4
	VPADDW       Y1, Y3, Y3
	VPADDW       Y4, Y3, Y3
	VMOVDQU      Y3, source_replies(BX)

	MOVWLZX source_cells(BX), CX
	TESTL   CX, CX
	JEQ     next

cell:
	// Without BMI1 this runs as BSF, which is the same for a set that is not empty.
	TZCNTL  CX, DX
	MOVWLZX source_toPlace(BX)(DX*2), AX
	MOVWLSX hunch_toBoard(DI)(AX*2), AX
	MOVWLZX choice_toTag(SI)(DX*2), R12
	SHRL    $(const_tagShift-16), R12
	XORL    AX, R12
	SARL    $const_finerBits, AX
	XORL    R13, R13
	TESTL   $const_tagMask, R12
	CMOVLNE R13, AX
	COMMON(source_effect, BX)
	COMMON(source_replies, BX)
	COMMON(choice_target, SI)
	MOVWLSX (SP)(DX*2), R12
	ADDL    R12, AX
	SHLL    $8, AX
	ADDL    R10, DX
	ORL     DX, AX
	MOVL    R8, DX
	CMPL    AX, R8
	CMOVLLT AX, R8
	CMOVLLT DX, AX
	CMPL    AX, R9
	CMOVLLT AX, R9
	LEAL    -1(CX), DX
	ANDL    DX, CX
	JNE     cell

next:
	ADDQ $source__size, BX
	ADDL $16, R10
	CMPL R10, R11
	JLT  source

	MOVL R8, choice_best(SI)
	MOVL R9, choice_second(SI)
	VZEROUPPER
	RET
