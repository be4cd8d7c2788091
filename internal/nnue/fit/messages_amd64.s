//go:build !purego

#include "textflag.h"

// A vector is 32 floats: 128 bytes, or four registers.

#define ADD(AT) VMOVUPS AT(DI), Y0; VADDPS AT(SI), Y0, Y0; VMOVUPS Y0, AT(DI)

// func addAVX2(sum, v *vector)
TEXT ·addAVX2(SB), NOSPLIT, $0-16
	MOVQ sum+0(FP), DI
	MOVQ v+8(FP), SI
	ADD(0); ADD(32); ADD(64); ADD(96)
	VZEROUPPER
	RET

// EACH_MESSAGE runs the steps for each message in the list at BX, of length CX. AX, DX and R8 are
// the offsets of its parts, Y0 is how loud it is, Y14 a half and Y15 zero.
#define EACH_MESSAGE(LOUDEST, SUM) \
	VXORPS       Y15, Y15, Y15; \
	MOVL         $0x3f000000, AX; \
	VMOVD        AX, X14; \
	VBROADCASTSS X14, Y14; \
	JMP          more; \
next: \
	MOVL 0(BX), AX; \
	MOVL 4(BX), DX; \
	MOVL 8(BX), R8; \
	SHLQ $7, AX; \
	SHLQ $7, DX; \
	SHLQ $7, R8; \
	ADDQ $12, BX; \
	LOUD(0); LOUDEST(0); LOUD(32); LOUDEST(32); \
	LOUD(64); SUM(64); LOUD(96); SUM(96); \
more: \
	DECQ CX; \
	JGE  next; \
	VZEROUPPER

#define LOUD(AT) VMOVUPS AT(SI)(AX*1), Y0; VSUBPS AT(R9)(R8*1), Y0, Y0
#define HEAR_LOUDEST(AT) VMAXPS AT(SI)(DX*1), Y0, Y0; VMOVUPS Y0, AT(SI)(DX*1)
#define HEAR_SUM(AT) VMAXPS Y15, Y0, Y0; VFMADD213PS AT(SI)(DX*1), Y14, Y0; VMOVUPS Y0, AT(SI)(DX*1)

// func hearAVX2(values, thresholds []vector, messages []message)
TEXT ·hearAVX2(SB), NOSPLIT, $0-72
	MOVQ values_base+0(FP), SI
	MOVQ thresholds_base+24(FP), R9
	MOVQ messages_base+48(FP), BX
	MOVQ messages_len+56(FP), CX
	EACH_MESSAGE(HEAR_LOUDEST, HEAR_SUM)
	RET

// PASS_BACK hands on the error in Y1, where the message was heard at all.
#define PASS_BACK(AT) \
	VCMPPS  $1, Y0, Y15, Y0; \
	VANDPS  Y0, Y1, Y1; \
	VADDPS  AT(DI)(AX*1), Y1, Y0; \
	VMOVUPS Y0, AT(DI)(AX*1); \
	VMOVUPS AT(R10)(R8*1), Y0; \
	VSUBPS  Y1, Y0, Y0; \
	VMOVUPS Y0, AT(R10)(R8*1)

#define BACK_LOUDEST(AT) VCMPPS $0, AT(SI)(DX*1), Y0, Y1; VANDPS AT(DI)(DX*1), Y1, Y1; PASS_BACK(AT)
#define BACK_SUM(AT) VMULPS AT(DI)(DX*1), Y14, Y1; PASS_BACK(AT)

// func hearBackAVX2(values, thresholds []vector, messages []message, errs, thresholdErrs []vector)
TEXT ·hearBackAVX2(SB), NOSPLIT, $0-120
	MOVQ values_base+0(FP), SI
	MOVQ thresholds_base+24(FP), R9
	MOVQ messages_base+48(FP), BX
	MOVQ messages_len+56(FP), CX
	MOVQ errs_base+72(FP), DI
	MOVQ thresholdErrs_base+96(FP), R10
	EACH_MESSAGE(BACK_LOUDEST, BACK_SUM)
	RET
