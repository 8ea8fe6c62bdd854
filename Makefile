.DEFAULT_GOAL := help
.PHONY: help boards dist lessons load kills run dev build test race lint lint-scripts lint-api generate assets screenshots

export CGO_ENABLED ?= 0
PLATFORMS ?= linux-amd64 linux-arm64 darwin-amd64 darwin-arm64 windows-amd64
SHA256 = $(if $(shell command -v sha256sum),sha256sum,shasum -a 256)
LINTER := .bin/golangci-lint-v2.15.0
APIDIFF := golang.org/x/exp/cmd/apidiff@v0.0.0-20261211212107-2c960c75c82f

help: ## List these targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "  make %-13s %s\n", $$1, $$2 }' $(MAKEFILE_LIST)

run: build ## Serve the games; flags go in ARGS, as in ARGS="--addr :8080"
	@./grilla $(ARGS)

dev: assets ## Serve, and rebuild and restart whenever a file is saved
	go run github.com/air-verse/air@v1.67.4 -c .air.toml -- $(ARGS)

build: assets ## Build ./grilla and ./retroscreen
	go build -o grilla .
	@ln -f grilla retroscreen

test: assets ## Run every test; those in Chromium and PostgreSQL run wherever these are found
	go test -timeout 30m $(shell go list ./... | grep -v /e2e)
	go test -timeout 30m -parallel 3 -v ./internal/e2e

race: assets ## Run the server's tests under the race detector, which needs a C compiler
	CGO_ENABLED=1 go test -race -timeout 30m ./handlers/... ./internal/play ./internal/room ./internal/pool ./internal/store/...

load: assets ## Measure the server under load on loopback (about 7 minutes, on Linux)
	go test ./internal/load -run '^$$' -bench . -benchtime 1x -timeout 30m

kills: assets ## Kill the server in mid-play, 100 times on each database
	go test ./internal/load -run Kills -v -count 1 -timeout 30m -kills 100

lessons: assets ## Check 500 random lessons on each database against their model, with a new seed
	go test ./handlers -run LessonsAgree -v -count 1 -timeout 2h -lessons 500 -rapid.seed 0

boards: ## Clean 1,000,000 plain boards and 10,000 with walls (7 to 17 minutes)
	go test ./domain/robots/planner -run '^$$' -bench DrawnBoards -benchtime 1000000x -timeout 1h
	go test ./domain/robots/planner -run '^$$' -bench WalledBoards -benchtime 10000x -timeout 1h

dist: assets ## Build archives for Linux, macOS and Windows in dist/; the last needs zip
	rm -rf dist
	set -e; for platform in $(PLATFORMS); do \
		export GOOS=$${platform%-*} GOARCH=$${platform#*-}; name=grilla-$$platform; \
		go build -trimpath -ldflags '-s -w' -o dist/$$name/ .; \
		cp -R README.md CHANGELOG.md docs dist/$$name/; \
		if [ $$GOOS = windows ]; then (cd dist && zip -qr $$name.zip $$name); else tar -C dist -czf dist/$$name.tar.gz $$name; fi; \
	done
	cd dist && $(SHA256) grilla-*.* >SHA256SUMS

lint: $(LINTER) lint-scripts lint-api ## Run go vet, golangci-lint and the two checks below
	go vet ./...
	$(LINTER) run --timeout 15m

lint-scripts: .ci/node_modules/.package-lock.json ## Check static/js with ESLint and tsc, and all pages against the oldest browsers
	.ci/node_modules/.bin/eslint -c .ci/eslint.config.mjs --max-warnings 0 --no-error-on-unmatched-pattern 'static/js/**/*.js'
	.ci/node_modules/.bin/tsc -p static --checkJs --noEmit
	node .ci/browser-floor.mjs

lint-api: ## Fail on a break of domain's released API that CHANGELOG.md does not name
	@breaks=$$(go run $(APIDIFF) -m -incompatible .ci/domain-api.zip $$(go list -m) 2>&1) || { echo "$$breaks"; exit 1; }; \
		echo "$$breaks" | awk -f .ci/unnamed-breaks.awk CHANGELOG.md -

generate: node_modules/.package-lock.json ## Rebuild the committed *_templ.go files and stylesheet
	go tool templ generate -log-level warn -path views
	npx tailwindcss --silent --optimize -i static/css/src/main.css -o static/css/grilla.css

screenshots: assets ## Retake the pictures in docs/images, by the browser tests named TestPictured…
	CI=true GRILLA_IMAGES="$(CURDIR)/docs/images" go test -count=1 -timeout 30m ./internal/e2e -run '^TestPictured'

assets: static/htmx/htmx.min.js

static/htmx/htmx.min.js: node_modules/.package-lock.json
	cp node_modules/htmx.org/dist/ext/hx-sse.min.js node_modules/htmx.org/dist/htmx.min.js static/htmx/

node_modules/.package-lock.json: package-lock.json
	npm ci --ignore-scripts --no-audit --no-fund

.ci/node_modules/.package-lock.json: .ci/package-lock.json
	npm ci --prefix .ci --ignore-scripts --no-audit --no-fund

$(LINTER):
	GOBIN="$(CURDIR)/.bin" go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(lastword $(subst -, ,$@))
	mv .bin/golangci-lint $@
