package main

import (
	"github.com/uttt-analyze/uttt-analyze/internal/certificate/certify"
	reading "github.com/uttt-analyze/uttt-analyze/internal/input"
)

func verifyCommand() command {
	return command{
		name:     "verify",
		args:     "FILE...",
		summary:  "Check a certificate against every reply",
		details:  "The check has its own rules and uses nothing of the solver. A certificate that fails is named with the line and the moves at fault.",
		examples: []string{"uttt-analyze verify positions/opening/original.cert"},
		run:      runVerify,
	}
}

func runVerify(in *invocation) (failure error) {
	for _, name := range reading.Names(in.args) {
		claim, err := certify.Verify(in.ctx, in.reader(), name)
		if err == nil {
			err = in.printFinding(claim)
		} else if in.ctx.Err() != nil {
			in.warnf("%sit was interrupted before the check was complete", reading.Place(name, 0))
		}
		if in.ctx.Err() != nil {
			break
		}
		if err != nil {
			in.reportError(err)
			failure = errReported
		}
	}
	return failure
}
