# make              build the library, the tools and the SQLite extension into build/;
#                   `make mpi` adds the MPI tool
# make setup        install the packages that are missing
# make test         run the tests; docs/development.md lists the other checks
# make atlas        do the quick runs in ./pyramid.db, add the committed long ones, and write reports/
# make atlas-full   do the long runs too, which takes hours; `make atlas-cost` gives a forecast
# make bench        time the tools, beside twsearch if it is on PATH
# make install      install under PREFIX, honouring DESTDIR
# make dist         write a tarball of the source

BUILD ?= build
PREFIX ?= /usr/local
CFLAGS ?= -O2 -g
MPICC ?= mpicc
FUZZ_SECONDS ?= 30
VERSION := $(shell sed -n 's/.*define PYR_VERSION "\(.*\)"/\1/p' lib/pyramid.h)

# Make cannot order goals, so that `make -j setup test` must not overlap them.
ifneq ($(filter setup,$(MAKECMDGOALS)),)
.NOTPARALLEL:
endif

# Homebrew keeps its packages off the compiler's paths, and its SQLite apart from the rest. The
# system's own SQLite cannot load extensions.
BREW := $(if $(filter Darwin,$(shell uname -s)),$(shell brew --prefix 2>/dev/null))
BREW_FOLDERS = $(if $(BREW),$(BREW)/opt/sqlite $(BREW))

WARNINGS = -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wstrict-prototypes -Wmissing-prototypes \
	-Wformat=2 -Wno-format-nonliteral -Wvla -Wundef
LANGUAGE = -std=c11 -D_GNU_SOURCE -ffp-contract=off -Ilib -Itools $(BREW_FOLDERS:%=-I%/include) \
	$(if $(BREW),-DPYR_SQLITE_SHELL='"$(BREW)/opt/sqlite/bin/sqlite3"')
LIBS = $(BREW_FOLDERS:%=-L%/lib) -lsqlite3 -lgmp -lxxhash -ljansson -lcsv $(if $(BREW),-liconv) -lm -pthread $(LDLIBS)
COMPILE = $(CC) $(LANGUAGE) $(WARNINGS) -fPIC -fvisibility=hidden -pthread $(CPPFLAGS) $(CFLAGS) \
	-MMD -MP -c -o $@ $<
LINK = $(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(LIBS)

objects = $(patsubst %.c,$(BUILD)/%.o,$(wildcard $(1)))
tool_objects = $(call objects,tools/$(1)/*.c tools/$(1)/*/*.c tools/common/*.c) $(BUILD)/assets/$(1).o
kit_of = $(sort $(wildcard tools/$(1)/kit/* tools/common/kit/*))
embed = { echo 'const char $(1)[] = {'; od -An -v -to1 | sed "s/[0-7]\{3\}/'\\\\&',/g"; echo '0};'; } > $@
run_tests = @RUNNER='$(RUNNER)' bash tests/run.sh $(BUILD)
variant = +@$(MAKE) --no-print-directory BUILD=$(BUILD)/$@

# The number in the shared library's name goes up only if a program built earlier would break.
LIBRARY = $(BUILD)/libpyramid.a
SONAME = $(if $(BREW),libpyramid.1.dylib,libpyramid.so.1)
SHARED_LIBRARY = $(BUILD)/lib/$(SONAME)
SHARED = $(if $(BREW),-dynamiclib -install_name @rpath/$(SONAME),-shared -Xlinker -soname=$(SONAME))
LIBRARY_OBJECTS = $(call objects,lib/*/*.c lib/*/*/*.c) \
	$(addprefix $(BUILD)/sql/,schema.o views.o guides.o migrations.o)
# A tool has its own copy of lib/base, and reaches the rest only through the shared library, which
# exports nothing but pyramid.h. So one that calls anything else does not link.
CLIENT = $(call objects,lib/base/*.c) $(SHARED_LIBRARY)
BESIDE = -Xlinker -rpath -Xlinker $(if $(BREW),@loader_path,'$$ORIGIN')/../lib
ABOUT = docs/puzzle.md docs/views.md
QUESTIONS = $(sort $(wildcard sql/queries/*.sql))
EXTENSION = $(BUILD)/lib/pyramid.so
EXTENSION_OBJECTS = $(call objects,tools/extension/*.c) \
	$(patsubst lib/%.c,$(BUILD)/hosted/%.o,$(wildcard lib/store/*.c))
LOADABLE = $(if $(BREW),-bundle -Xlinker -exported_symbol -Xlinker _sqlite3_pyramid_init, \
	-shared -Xlinker --exclude-libs=ALL)
TOOLS = $(patsubst tools/%/main.c,$(BUILD)/bin/pyramid-%,$(wildcard tools/*/main.c))
MPI_TOOL = $(BUILD)/bin/pyramid-enumerate-mpi
UNIT_TESTS = $(patsubst %.c,$(BUILD)/%,$(wildcard tests/unit/*.c))
FAULTY_TOOLS = $(if $(BREW),,$(addprefix $(BUILD)/tests/faulty-,enumerate solve db report))
BENCH_TOOLS = $(patsubst %.c,$(BUILD)/%,$(wildcard tests/bench/*.c))
SOURCES = $(wildcard lib/*/*.c lib/*/*/*.c tools/*/*.c tools/*/*/*.c tests/*/*.c docs/*.c)
HEADERS = $(wildcard lib/*.h lib/*/*.h lib/*/*/*.h lib/*/*/*.inc tools/*/*.h tools/*/*/*.h \
	tests/*/*.h)
MPI_PATHS = $(patsubst -I%,-isystem %,$(filter -I%,$(shell $(MPICC) -show 2>/dev/null)))

.PHONY: all mpi setup test test-long test-gap test-mpi test-browser test-threads test-arm atlas \
	atlas-cost atlas-full bench lint format sanitize fuzz install uninstall dist clean
.SECONDARY:
.SECONDEXPANSION:
.DELETE_ON_ERROR:

all: $(TOOLS) $(SHARED_LIBRARY) $(EXTENSION)
mpi: $(MPI_TOOL)

setup:
	@CC='$(CC)' sh tools/scripts/setup.sh

$(BUILD)/%.o: %.c
	@mkdir -p $(@D)
	$(COMPILE)

$(BUILD)/%.o: $(BUILD)/%.c
	$(COMPILE)

# The library carries the schema, the views and the migrations as arrays of bytes.
$(BUILD)/sql/%.c: sql/%.sql
	@mkdir -p $(@D)
	cat $< | $(call embed,pyr_sql_$*)

# The views `about` and `questions` hold two pages of the manual, and the ready questions.
$(BUILD)/sql/guides.c: $(ABOUT) $(QUESTIONS) tools/scripts/about.awk tools/scripts/questions.awk
	@mkdir -p $(@D)
	awk -f tools/scripts/about.awk $(ABOUT) > $(@D)/guides.sql
	awk -f tools/scripts/questions.awk $(QUESTIONS) >> $(@D)/guides.sql
	cat $(@D)/guides.sql | $(call embed,pyr_sql_guides)

$(BUILD)/sql/migrations.c: $(sort $(wildcard sql/migrations/*.sql))
	@mkdir -p $(@D)
	for file in $^; do cat "$$file"; printf '\0'; done | $(call embed,pyr_sql_migrations)

# A tool carries the files of its kit/ and of common/kit/, in the form that tools/common/files.h reads.
$(BUILD)/assets/%.c: $$(call kit_of,$$*)
	@mkdir -p $(@D)
	for file in $^; do printf '\f%s\n' "$${file##*/}"; cat "$$file"; done | $(call embed,cli_assets)

$(LIBRARY): $(LIBRARY_OBJECTS)
	rm -f $@
	$(AR) rcs $@ $^

$(SHARED_LIBRARY): $(LIBRARY_OBJECTS)
	@mkdir -p $(@D)
	$(LINK) $(SHARED)

# The extension must call the SQLite of the program that loads it, and link with no other. So it has
# its own copy of the store, which takes the place of the library's.
$(BUILD)/hosted/%.o: lib/%.c
	@mkdir -p $(@D)
	$(COMPILE) -DPYR_IN_EXTENSION

$(EXTENSION): $(EXTENSION_OBJECTS) $(LIBRARY)
	@mkdir -p $(@D)
	$(filter-out -lsqlite3,$(LINK)) $(LOADABLE)

$(BUILD)/bin/pyramid-judge: private LIBS += -lzip
$(TOOLS): $(BUILD)/bin/pyramid-%: $$(call tool_objects,$$*) $(CLIENT)
	@mkdir -p $(@D)
	$(LINK) $(BESIDE)

# MPI's wrapper adds its paths, and is told to wrap the same compiler.
$(BUILD)/tools/mpi/ranks.o $(MPI_TOOL): private override CC := OMPI_CC='$(CC)' MPICH_CC='$(CC)' $(MPICC)
$(MPI_TOOL): $(BUILD)/tools/mpi/ranks.o $(filter-out %/main.o,$(call tool_objects,enumerate)) $(CLIENT)
	@mkdir -p $(@D)
	$(LINK) $(BESIDE)

$(UNIT_TESTS) $(BUILD)/tests/mpi/naive: %: %.o $(call objects,tests/support/*.c) $(LIBRARY)
	$(LINK) -lcmocka

$(FAULTY_TOOLS): $(BUILD)/tests/faulty-%: $(BUILD)/tests/faults/inject.o $$(call tool_objects,$$*) $(LIBRARY)
	$(LINK) -Wl,--wrap=calloc,--wrap=realloc,--wrap=mmap,--wrap=pwrite,--wrap=fopen,--wrap=rename \
		-Wl,--wrap=pthread_create,--wrap=clock_gettime

$(BENCH_TOOLS) $(BUILD)/tests/fuzz/parsers: %: %.o $(LIBRARY)
	$(LINK) $(if $(findstring fuzz/parsers,$@),-fsanitize=fuzzer)

test: all $(UNIT_TESTS) $(FAULTY_TOOLS)
	$(run_tests) $(UNIT_TESTS) tests/cli/*.sh

test-mpi: mpi $(BUILD)/tests/mpi/naive
test-long: $(BUILD)/tests/unit/orbits
test-long test-gap test-mpi test-browser: all
	$(run_tests) tests/$(@:test-%=%)/*.sh

sanitize:
	$(variant) CFLAGS='-O2 -g1 -fsanitize=address,undefined -fno-sanitize-recover=all' test

test-threads:
	$(variant) CFLAGS='-O1 -g1 -fsanitize=thread' $(addprefix $(BUILD)/$@/bin/pyramid-,enumerate solve db)
	@bash tests/run.sh $(BUILD)/$@ tests/threads/*.sh

test-arm:
	$(variant) CC=aarch64-linux-gnu-gcc AR=aarch64-linux-gnu-ar RUNNER=qemu-aarch64 \
		CFLAGS='-O2 -Werror' test

fuzz: all
	$(variant) CC=clang $(BUILD)/$@/tests/fuzz/parsers \
		CFLAGS='-O1 -g -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all'
	@bash tests/fuzz/run.sh $(BUILD) $(FUZZ_SECONDS)

bench: all $(BENCH_TOOLS)
	@bash tests/bench/run.sh $(BUILD)

atlas atlas-cost atlas-full: all
	@sh tools/scripts/atlas.sh $(BUILD)/bin $@

lint: $(SOURCES:%=$(BUILD)/tidy/%.ok)
	sh tools/scripts/includes.sh
	clang-format --dry-run --Werror $(SOURCES) $(HEADERS)
	$(CC) $(LANGUAGE) $(MPI_PATHS) $(WARNINGS) -Werror -fsyntax-only $(SOURCES)

$(BUILD)/tidy/%.ok: % $(HEADERS) .clang-tidy
	@mkdir -p $(@D)
	clang-tidy --quiet $< -- $(LANGUAGE) $(MPI_PATHS) $(WARNINGS) 2> $@.log || { cat $@.log; exit 1; }
	@touch $@

format:
	@clang-format -i $(SOURCES) $(HEADERS)

install: all
install uninstall:
	RUNNER='$(RUNNER)' sh tools/scripts/install.sh $@ '$(DESTDIR)' '$(PREFIX)' '$(BUILD)' $(VERSION) \
		'$(LIBS)' $(SONAME)

dist:
	rm -rf $(BUILD)/dist
	mkdir -p $(BUILD)/dist/pyramid-$(VERSION)
	cp -R README.md CHANGELOG.md Makefile .ci .clang-format .clang-tidy docs lib reports sql tests tools \
		$(BUILD)/dist/pyramid-$(VERSION)
	tar -C $(BUILD)/dist -czf $(or $(TARBALL),pyramid-$(VERSION).tar.gz) pyramid-$(VERSION)

clean:
	rm -rf $(BUILD)

-include $(SOURCES:%.c=$(BUILD)/%.d) $(EXTENSION_OBJECTS:.o=.d)
