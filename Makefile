PACKAGES := agent engine evals formats graphs models prompts tools
TYPES := build/types/cluewright

.PHONY: test lint lock

test:
	pytest

# mypy and the import linter cannot follow setuptools' package-dir, so the folders are linked into the shape that they install in.
lint:
	ruff check .
	ruff format --check .
	mkdir -p $(TYPES)
	ln -sfn $(addprefix $(CURDIR)/,$(PACKAGES) $(wildcard cluewright/*.py)) $(TYPES)
	MYPYPATH=build/types mypy -p cluewright
	cd build/types && lint-imports ../../pyproject.toml --no-cache

# torch is left out, with all that only it needs: its right build depends on the machine.
lock:
	echo 'torch; sys_platform == "never"' | uv pip compile pyproject.toml --quiet --universal --python-version 3.15 --upgrade \
		--extra dev --extra local --extra openai --extra ollama --extra grpo --extra four-bit \
		--overrides - --no-emit-package torch --no-annotate \
		--custom-compile-command "make lock" --output-file requirements.lock
