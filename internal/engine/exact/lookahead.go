package exact

import (
	"math"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/proved"
	"github.com/uttt-analyze/uttt-analyze/internal/nnue"
)

// A poor choice near the root multiplies the whole proof, and large nodes are few. So the children of one get
// their first numbers from a lookahead, which backs up the guide's predictions as its training does. It proves nothing.

// lookedAheadFrom is the proof number of a large node.
const lookedAheadFrom = 700

// leastLook is the share of a lookahead's nodes that pays for one.
const leastLook = 0.7

// lookAhead improves the numbers of the children that have only the guide's.
func (pr *Prover) lookAhead(ply int, n *node, children []node) {
	// The root has no numbers until now.
	gather(n, children)
	// A search that has only begun may well be short, however it looks.
	const nodesAtOne, power, mostNodes, visitsPerNode = 0.07, 0.75, 20_000, 20
	nodes := float32(min(nodesAtOne*math.Pow(float64(smaller(n.phi, n.delta)), power), mostNodes, float64(pr.student.visits*pr.pace()/visitsPerNode)))
	prospects := pr.prospects[:len(children)]
	for i := range children {
		prospects[i] = Prospect{Move: children[i].move, Prediction: children[i].sizes.prediction()}
	}
	var shares [game.MaxPlies]float32
	setShares(&shares, prospects)
	for i := range children {
		if child := &children[i]; child.sizes.guessed && pr.deepen(ply, &prospects[i], nodes*shares[i], prospects[len(prospects):]) {
			out := prospects[i].outputs()
			pr.scale.setNumbers(child, &out)
		}
	}
}

// setShares says how much each prospect bears on their Backup. If the side to move succeeds,
// only the cheapest few matter. If it fails, each does in proportion to its proof.
func setShares(shares *[game.MaxPlies]float32, prospects []Prospect) {
	const temperature = 0.6
	backup, best := Backup(prospects)
	least, succeeds := prospects[best].dearness(), float32(chanceOf(int32(backup.Logit*logitScale)))/nnue.ErrorScale
	var allCheapness, allSizes float32
	for i := range prospects {
		shares[i] = 1 / exp((prospects[i].dearness()-least)/temperature)
		allCheapness, allSizes = allCheapness+shares[i], allSizes+exp(prospects[i].Success)
	}
	for i := range prospects {
		shares[i] = succeeds*shares[i]/allCheapness + (1-succeeds)*exp(prospects[i].Success)/allSizes
	}
}

// deepen replaces a prospect of the node in hand by a lookahead of about so many nodes, and reports whether it did.
func (pr *Prover) deepen(ply int, prospect *Prospect, nodes float32, room []Prospect) bool {
	if nodes < leastLook || pr.meter.Tick() {
		return false
	}
	pr.position.Play(prospect.Move)
	if prospects, succeeds := pr.foresee(ply+1, nodes, room); succeeds {
		prospect.Prediction = Prediction{}.Settled(true)
	} else {
		prospect.Prediction, _ = Backup(prospects)
	}
	pr.position.Undo()
	return true
}

// foresee is Prospects for the node in hand.
func (pr *Prover) foresee(ply int, nodes float32, prospects []Prospect) ([]Prospect, bool) {
	count, score, _ := pr.position.Expand()
	if succeeds := score >= pr.position.Target(ply); succeeds || count == 0 {
		return nil, succeeds
	}
	prospects, attacking, evaluations := prospects[:count], pr.position.Target(ply+1) > 0, pr.evaluateChildren(ply, count)
	for i := range prospects {
		prospects[i].Move, prospects[i].View = pr.position.Children[i], nnue.GuideViewOf(fieldsOf(&evaluations[i], attacking))
	}
	pr.refine(ply, evaluations)
	for i := range prospects {
		prospects[i].Prediction = predictionOf(&evaluations[i], attacking)
	}
	if nodes--; nodes >= leastLook {
		var shares [game.MaxPlies]float32
		setShares(&shares, prospects)
		for i := range prospects {
			pr.deepen(ply, &prospects[i], nodes*shares[i], prospects[count:])
		}
	}
	return prospects, false
}

// Prospects gives the guide's view of each move of an ongoing position that static tests leave open, after
// a lookahead of about so many nodes. Training teaches the guide their Backup. If a move succeeds outright, it
// returns true instead. The prover must be AlwaysGuided, and the prospects are good until its next search.
func (pr *Prover) Prospects(p *game.Position, q proved.Question, nodes float32) ([]Prospect, bool) {
	pr.setRoot(p, q)
	return pr.foresee(0, nodes, pr.prospects[:0])
}

// Deepen gives a copy of one of the last Prospects a lookahead of its own.
func (pr *Prover) Deepen(prospect *Prospect, nodes float32) {
	pr.deepen(0, prospect, nodes, pr.prospects[:0])
}
