# Pure Go everywhere, so that every target shares one build cache and needs no C compiler.
export CGO_ENABLED := 0

VERSION ?= $(shell git describe --tags --always --dirty 2>/dev/null || echo unknown)
LDFLAGS := -s -w -X main.version=$(VERSION)
# Without this the HEIC library links the system's C library, to look for a decoder there.
TAGS := nodynamic
BINARY := bin/deedcheck$(shell go env GOEXE)
# End-to-end tests run this binary instead of each linking their own.
export DEEDCHECK_TEST_BINARY := $(CURDIR)/$(BINARY)

.PHONY: help run build test race release-check lint bench chaos dist

help: ## List the targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "  make %-8s %s\n", $$1, $$2 }' $(MAKEFILE_LIST)

run: build ## Build and serve on http://127.0.0.1:8080; pass flags as ARGS="--listen ..."
	@exec $(BINARY) serve $(ARGS)

build: ## Write bin/deedcheck
	@test -e $(BINARY) || echo "The first build compiles the Temporal server and takes several minutes. Later ones take seconds."
	go build -tags $(TAGS) -ldflags '$(LDFLAGS)' -o $(BINARY) ./cmd/deedcheck

test: build ## Run the tests; those that need another program skip without it
	go test -tags $(TAGS) -timeout 30m ./...

# The packages that share memory between goroutines, less those that link the Temporal server, which would take
# ten minutes to compile again. The tests of server run the activities.
CONCURRENT := ./server ./workflows ./internal/store ./internal/market/lookup ./internal/cli ./internal/cli/client \
	./internal/document/pdfium
race: build ## Run the race detector on the packages that share memory (needs a C compiler)
	CGO_ENABLED=1 go test -race -short -timeout 30m $(CONCURRENT)

release-check: build ## Run the slow tests: a trained model, Firefox and WebKit (docs/development.md lists what they need)
	CI=1 go test -tags $(TAGS),release -count=1 -timeout 60m -run 'TestATrainedModel|TestTheMainPathInOtherEngines' \
		./internal/explain ./e2e/browser

bench: build ## Measure speed and memory beside their baselines (Linux; docs/performance.md lists what it needs)
	go test -run '^$$' -bench '$(or $(BENCH),.)' -benchtime 1x -timeout 90m -p 1 ./internal/assess ./e2e/bench ./e2e/chaos

lint: ## Run golangci-lint, workflowcheck, and the page's linter and type checker (needs golangci-lint and npm)
	golangci-lint run ./...
	go run go.temporal.io/sdk/contrib/tools/workflowcheck@v0.6.0 -test=false ./workflows
	cd server/web && npm ci --silent && npm run --silent lint && npm run --silent typecheck

SEED ?= 1
WAVES ?= 10
WAVE_SIZE ?= 50
# The release that the chaos run begins on.
RELEASED ?= d0b2b82
chaos: build bin/deedcheck-$(RELEASED) ## Run 500 jobs through kills, pauses and an upgrade (see docs/performance.md)
	CI=1 go test -tags $(TAGS) -count=1 -v -timeout 120m -run TestNothingIsLost ./e2e/chaos -max-outage 20s \
		-waves $(WAVES) -wave-size $(WAVE_SIZE) -seed $(SEED) -from $(CURDIR)/bin/deedcheck-$(RELEASED)

bin/deedcheck-%:
	source=$$(mktemp -d) && git archive $* | tar -x -C "$$source" && \
		go build -C "$$source" -tags $(TAGS) -ldflags '-s -w' -o $(CURDIR)/$@ ./cmd/deedcheck && rm -r "$$source"

TARGETS ?= linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64
dist: ## Write an archive for each of TARGETS to dist/ (needs zip)
	scripts/dist.sh '$(VERSION)' '$(LDFLAGS)' $(TARGETS)
