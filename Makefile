# make              build the library and the tools into build/
# make setup        install the packages that are missing
# make test         run the tests (test-long adds the large reference tables)
# make atlas        enumerate the named re-paints into ./pyramid.db, and write reports/README.md
# make bench        time the tools, beside twsearch if it is on PATH
# make lint         check the format, clang-tidy's findings and the strict warnings
# make sanitize     run the tests under ASan and UBSan
# make install      install under PREFIX, honouring DESTDIR

BUILD ?= build
PREFIX ?= /usr/local
CFLAGS ?= -O2 -g
MPICC ?= mpicc

# Make cannot order goals, so that `make -j setup test` must not overlap them.
ifneq ($(filter setup,$(MAKECMDGOALS)),)
.NOTPARALLEL:
endif

# Empty if the compiler has no OpenMP; `make OPENMP=` builds without it. Tried on first use, which
# is after `setup` has installed the compiler.
OPENMP ?= $(eval OPENMP := $(shell echo 'int main(void) { return 0; }' | \
	$(CC) -fopenmp -x c -o /dev/null - 2>/dev/null && echo -fopenmp))$(OPENMP)

# Homebrew keeps its packages off the compiler's paths.
BREW := $(if $(filter Darwin,$(shell uname -s)),$(shell brew --prefix 2>/dev/null))

WARNINGS = -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wstrict-prototypes -Wmissing-prototypes \
	-Wformat=2 -Wno-format-nonliteral -Wvla -Wundef -Wno-missing-field-initializers
LANGUAGE = -std=c11 -D_GNU_SOURCE -Ilib -Itools $(if $(BREW),-I$(BREW)/include)
COMPILE = $(CC) $(LANGUAGE) $(WARNINGS) $(OPENMP) $(CPPFLAGS) $(CFLAGS) -MMD -MP -c -o $@ $<
LINK = $(CC) $(OPENMP) $(CFLAGS) $(LDFLAGS) $(if $(BREW),-L$(BREW)/lib) -o $@ $^ \
	-lsqlite3 -lgmp -lxxhash -lm -pthread $(LDLIBS)

objects = $(patsubst %.c,$(BUILD)/%.o,$(wildcard $(1)))
embed = { echo 'const char $(1)[] = {'; od -An -v -td1 | sed 's/[0-9][0-9]*/&,/g'; echo '0};'; } > $@

LIBRARY = $(BUILD)/libpyramid.a
TOOLS = $(patsubst tools/%/main.c,$(BUILD)/bin/pyramid-%,$(wildcard tools/*/main.c))
MPI_TOOL = $(BUILD)/bin/pyramid-enumerate-mpi
UNIT_TESTS = $(patsubst %.c,$(BUILD)/%,$(wildcard tests/unit/*.c))
SOURCES = $(wildcard lib/*/*.c lib/*/*/*.c tools/*/*.c tools/*/*/*.c tests/*/*.c)
HEADERS = $(wildcard lib/*.h lib/*/*.h lib/*/*/*.h lib/*/*/*.inc tools/*/*.h tools/*/*/*.h \
	tests/*/*.h)

.PHONY: all setup test test-long test-gap atlas bench lint format sanitize install uninstall clean
.SECONDARY:
.SECONDEXPANSION:
.DELETE_ON_ERROR:

all: $(TOOLS)

$(BUILD)/%.o: %.c
	@mkdir -p $(@D)
	$(COMPILE)

# The library carries the schema and the views as arrays of bytes.
$(BUILD)/sql/%.c: sql/%.sql
	@mkdir -p $(@D)
	cat $< | $(call embed,pyr_sql_$*)

# A tool carries the files that it writes out, in the form that tools/common/assets.h reads.
$(BUILD)/assets/judge.c: $(sort $(wildcard tools/judge/kit/*))
	@mkdir -p $(@D)
	for file in $^; do printf '\f%s\n' "$${file##*/}"; cat "$$file"; done | \
		$(call embed,$(basename $(@F))_assets)

$(BUILD)/bin/pyramid-judge: $(BUILD)/assets/judge.o

$(BUILD)/%.o: $(BUILD)/%.c
	$(COMPILE)

$(LIBRARY): $(call objects,lib/*/*.c lib/*/*/*.c) $(BUILD)/sql/schema.o $(BUILD)/sql/views.o
	rm -f $@
	$(AR) rcs $@ $^

$(BUILD)/bin/pyramid-%: $$(call objects,tools/$$*/*.c tools/$$*/*/*.c tools/common/*.c) $(LIBRARY)
	@mkdir -p $(@D)
	$(LINK)

# MPI's compiler wrapper adds the paths, and is told to wrap the same compiler.
$(BUILD)/tools/mpi/ranks.o $(MPI_TOOL): private CC := OMPI_CC='$(CC)' MPICH_CC='$(CC)' $(MPICC)
$(MPI_TOOL): $(call objects,tools/mpi/ranks.c tools/enumerate/command.c tools/enumerate/show.c \
	tools/common/*.c) $(LIBRARY)
	@mkdir -p $(@D)
	$(LINK)

mpi: $(MPI_TOOL)

$(UNIT_TESTS): %: %.o $(call objects,tests/support/*.c) $(LIBRARY)
	$(LINK) -lcmocka

$(BUILD)/tests/bench/measure: $(BUILD)/tests/bench/measure.o $(LIBRARY)
	$(LINK)

setup:
	@CC='$(CC)' sh tools/setup.sh

test: all $(UNIT_TESTS)
	@bash tests/run.sh $(BUILD) $(UNIT_TESTS) tests/cli/*.sh

test-long: all
	@bash tests/run.sh $(BUILD) tests/long/*.sh

test-gap: all
	@bash tests/run.sh $(BUILD) tests/gap/*.sh

atlas: all
	@sh reports/atlas.sh $(BUILD)/bin pyramid.db reports/README.md

bench: all $(BUILD)/tests/bench/measure
	@bash tests/bench/run.sh $(BUILD)

lint: $(SOURCES:%=$(BUILD)/tidy/%.ok)
	clang-format --dry-run --Werror $(SOURCES) $(HEADERS)
	$(CC) $(LANGUAGE) $(WARNINGS) $(OPENMP) -Werror -fsyntax-only $(SOURCES)

$(BUILD)/tidy/%.ok: % $(HEADERS) .clang-tidy
	@mkdir -p $(@D)
	clang-tidy --quiet $< -- $(LANGUAGE) $(WARNINGS) 2> $@.log || { cat $@.log; exit 1; }
	@touch $@

format:
	clang-format -i $(SOURCES) $(HEADERS)

sanitize:
	@$(MAKE) --no-print-directory BUILD=$(BUILD)/sanitize \
		CFLAGS='-O1 -g -fsanitize=address,undefined -fno-sanitize-recover=all' test

install: all
	install -d '$(DESTDIR)$(PREFIX)/bin' '$(DESTDIR)$(PREFIX)/share/pyramid/queries'
	install -m 755 $(TOOLS) '$(DESTDIR)$(PREFIX)/bin'
	install -m 644 sql/queries/*.sql '$(DESTDIR)$(PREFIX)/share/pyramid/queries'

uninstall:
	rm -f $(foreach tool,$(notdir $(TOOLS)),'$(DESTDIR)$(PREFIX)/bin/$(tool)')
	rm -rf '$(DESTDIR)$(PREFIX)/share/pyramid'

clean:
	rm -rf $(BUILD)

-include $(SOURCES:%.c=$(BUILD)/%.d)
