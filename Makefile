.DEFAULT_GOAL := help
.PHONY: help run dev build test lint generate assets

export CGO_ENABLED ?= 0

help: ## List these targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "  make %-13s %s\n", $$1, $$2 }' $(MAKEFILE_LIST)

run: build ## Serve the games; flags go in ARGS, as in ARGS="--addr :8080"
	@./grilla $(ARGS)

build: assets ## Build ./grilla and ./retroscreen
	go build -o grilla .
	@ln -f grilla retroscreen

test: assets ## Run every test; those in Chromium and PostgreSQL run wherever these are found
	go test ./...

generate: node_modules/.package-lock.json ## Rebuild the committed *_templ.go files and stylesheet
	go tool templ generate -log-level warn -path views
	npx tailwindcss --silent -i static/css/src/main.css -o static/css/grilla.css

assets: static/htmx/htmx.min.js

static/htmx/htmx.min.js: node_modules/.package-lock.json
	cp node_modules/htmx.org/dist/ext/hx-sse.min.js node_modules/htmx.org/dist/htmx.min.js static/htmx/

node_modules/.package-lock.json: package-lock.json
	npm ci --ignore-scripts --no-audit --no-fund
