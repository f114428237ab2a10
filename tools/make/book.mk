# The listings and figures in README.md and docs/ come from the source and the apps.

BOOK := python3 tools/scripts/book.py --programs $(BUILD)/bin
ALL_PAGES := README.md $(wildcard docs/*.md docs/book/*.md)

# PAGES=03 or PAGES="lines README" chooses the pages whose names hold one of those words.
CHOSEN_PAGES := $(wildcard $(if $(PAGES),$(foreach page,$(ALL_PAGES),\
  $(if $(strip $(foreach word,$(PAGES),$(findstring $(word),$(page)))),$(page))),$(ALL_PAGES)))
FIGURE_PROGRAMS := $(filter $(PROGRAMS),$(addprefix $(BUILD)/bin/,\
  $(shell sed -n 's/^<!-- figure: \([^ ]*\).*/\1/p' $(CHOSEN_PAGES) /dev/null)))

.PHONY: book check-book
book: $(FIGURE_PROGRAMS) | packages ## refresh the listings and figures of the docs; PAGES=03 does one chapter
	@$(BOOK) refresh $(CHOSEN_PAGES)

check-book: $(FIGURE_PROGRAMS) ## fail if a listing, figure or link has drifted
	@$(BOOK) check $(CHOSEN_PAGES)
