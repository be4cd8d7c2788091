GO      ?= go
LINTER  ?= golangci-lint
PREFIX  ?= /usr/local
VERSION ?= $(shell git describe --tags --always --dirty 2>/dev/null || echo devel)

PLATFORMS ?= linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64 windows/arm64

# -pgo=auto builds with cmd/uttt-analyze/default.pgo.
BUILD = CGO_ENABLED=0 $(GO) build -pgo=auto

.PHONY: build test race lint install dist clean

build:
	$(BUILD) -o uttt-analyze$(shell $(GO) env GOEXE) ./cmd/uttt-analyze

# The profile would only have every dependency compiled a second time.
test:
	$(GO) test -pgo=off ./...

# Every package that starts a goroutine or guards something shared, other than with a sync.Once.
# The tests of the engine's threads are in solver, and the server's goroutines are net/http's.
CONCURRENT = $(shell grep -rlE --include='*.go' --exclude='*_test.go' 'sync\.[^O]|sync/atomic|errgroup|^[[:space:]]+go [a-z]' . | xargs -n1 dirname | sort -u)

race:
	$(GO) test -pgo=off -race -short $(CONCURRENT) ./solver ./internal/web

# The NEON code against the plain code, and the instructions that each takes. Both need qemu-user.
.PHONY: test-arm64 count-instructions
test-arm64:
	GOOS=linux GOARCH=arm64 $(GO) test -pgo=off -exec qemu-aarch64 -run 'Vector|Updates' ./internal/nnue ./internal/nnue/refiner

count-instructions:
	GO="$(GO)" sh scripts/count-instructions.sh

# The store's checks at full size: 100 kills, 2,000 short runs, more damage.
.PHONY: store-stress
store-stress:
	UTTT_STORE_STRESS=1 $(GO) test -count=1 ./tt/store

# Fuzzes the readers of text. What it finds lands in testdata/, and is a test from then on.
FUZZTIME ?= 1m
.PHONY: fuzz-notation
fuzz-notation:
	$(GO) test -run '^$$' -fuzz FuzzRead -fuzztime $(FUZZTIME) ./notation
	$(GO) test -run '^$$' -fuzz FuzzParseMoves -fuzztime $(FUZZTIME) ./notation
	$(GO) test -run '^$$' -fuzz FuzzNewReader -fuzztime $(FUZZTIME) ./internal/sys/textio

# Every move of every endgame case, of which the tests take a sample.
.PHONY: annotate-endgames
annotate-endgames:
	UTTT_ALL_ENDGAMES=1 $(GO) test -count=1 -run TestEndgames ./internal/annotate

# The pictures of the pages, docs/serve.png and docs/review.png.
.PHONY: screenshot
screenshot:
	$(GO) test -count=1 -run TestScreenshots ./internal/web/e2e -screenshots "$(CURDIR)/docs"

# The embedded certificates, and the searches of docs/opening.md, which resume when run again.
STUDIES     = opening-lower-bound opening-shorten opening-first-moves opening-second-round
STUDY_TIME ?= 10m
STUDY_MIB  ?= 2048
.PHONY: opening $(STUDIES)
opening:
	for rules in original original-both; do \
		$(GO) run ./cmd/uttt-analyze prove start --rules $$rules --guide centre --no-store --out positions/opening/$$rules.cert || exit; \
	done
	$(GO) run ./internal/tools/study -hash 128 exchanges
	cp studies/original-1-1.cert studies/original-2-2.cert positions/opening/

$(STUDIES): opening-%:
	$(GO) run ./internal/tools/study -time $(STUDY_TIME) -hash $(STUDY_MIB) $*

# Every line of the second round's certificates, of which the tests read only the claims.
.PHONY: verify-second-round
verify-second-round:
	$(GO) test -count=1 -run SecondRound ./internal/tools/study -verify

# How far the rule sets that shut won boards are from solved.
.PHONY: closed-game
closed-game:
	for rules in codingame standard; do \
		$(GO) run -pgo=cmd/uttt-analyze/default.pgo ./internal/tools/closedgame -rules $$rules $(FLAGS) || exit; \
	done

# Regrows the built-in books. They grow in studies/, where a stopped run resumes.
BOOK_NODES ?= 25000
.PHONY: books
books: build
	mkdir -p studies
	for book in standard:20000 codingame:20000 original:20000 standard-both:2000 original-both:2000; do \
		rules=$${book%:*}; \
		./uttt-analyze book build --rules $$rules --positions $${book#*:} --nodes $(BOOK_NODES) --threads 1 --out studies/$$rules.book || exit; \
	done
	mv studies/*.book internal/book/builtin/

# Rewrites the shipped puzzle sets, then checks every puzzle in them.
.PHONY: puzzles
puzzles: build
	for rules in original standard; do \
		./uttt-analyze puzzles --generate 100 --graded --seed 1 --rules $$rules --out positions/puzzles/$$rules.tsv || exit; \
	done
	$(GO) test -count=1 ./internal/puzzle -run TestShippedSets -sample-every 1

# The rate and the peak memory of solve on 100,000 and on a million easy endgames (Linux).
.PHONY: bench-solve
bench-solve:
	$(GO) test -run '^$$' -bench SolveStream -benchtime 1x ./cmd/uttt-analyze

# The tables of docs/benchmarks.md. RELEASE and PEER are the paths of a released binary and of ultimattt.
.PHONY: bench strength train pgo
bench: build
	$(GO) run ./internal/tools/suites -release "$(RELEASE)" -peer "$(PEER)" $(FLAGS)

# The tables of docs/network.md.
strength: build
	$(GO) run -pgo=cmd/uttt-analyze/default.pgo ./internal/tools/strength $(FLAGS)

# Improves internal/nnue/weights until it is stopped, and resumes from training/.
train:
	$(GO) run -pgo=cmd/uttt-analyze/default.pgo ./internal/tools/train $(FLAGS)

# Remakes the profile that guides the build.
pgo:
	$(GO) test -pgo=off -run '^$$' -bench Run -benchtime 2x -o /dev/null -cpuprofile cmd/uttt-analyze/default.pgo ./internal/bench

lint:
	$(GO) vet -pgo=off ./...
	$(LINTER) run ./...

# ESLint and TypeScript's checker on the pages' scripts. The build needs neither.
.PHONY: lint-scripts apidiff
lint-scripts:
	cd internal/web && npm ci --ignore-scripts --no-audit --no-fund && npm run lint

# Fails if the exported API has lost or changed anything that the release has.
apidiff:
	GO="$(GO)" sh scripts/apidiff.sh

install: build
	mkdir -p "$(DESTDIR)$(PREFIX)/bin" "$(DESTDIR)$(PREFIX)/share/man/man1"
	install -m 755 uttt-analyze "$(DESTDIR)$(PREFIX)/bin/"
	./uttt-analyze man > "$(DESTDIR)$(PREFIX)/share/man/man1/uttt-analyze.1"

dist:
	GO="$(GO)" sh scripts/dist.sh "$(VERSION)" $(PLATFORMS)

clean:
	rm -rf uttt-analyze uttt-analyze.exe dist

# Times real worker processes behind a server on loopback: see docs/cluster.md.
BATCH_TIME ?= 10s
.PHONY: cluster-bench
cluster-bench: build
	$(GO) test -pgo=off -v -run '^$$' -bench Cluster -benchtime 1x -timeout 0 ./internal/cluster -program "$(CURDIR)/uttt-analyze" -batch-time $(BATCH_TIME)
