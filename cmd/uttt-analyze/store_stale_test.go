package main

import "testing"

// The fixture is the first release's estimate of this position, 11 plies deep.
func TestAnEstimateOfAnotherNetworkOpensButIsNotUsed(t *testing.T) {
	const fixture, position = repositoryRoot + "/tt/store/testdata/release-estimate.export", "5-5 5-1 1-9 9-3 3-7 7-2 2-8 8-4"
	c := inStore(t.TempDir())
	c.run(t, "store", "import", fixture).wantStatus(0).wantStdout("1 entry")
	c.run(t, "store", "stats").wantStatus(0).wantStdout("1 estimate")
	record := c.run(t, "eval", position, "--rules", "standard", "--depth", "1", "--json").wantStatus(0).record()
	if record["depth"] != 1.0 {
		t.Errorf("a search one ply deep reports depth %v", record["depth"])
	}
}
