/* Finds leaks from inside the process, for LeakSanitizer needs ptrace, which the sandbox refuses.
 *
 * A sanitizer's allocator tells of each block. At the end, a block is kept if a chain of pointers
 * leads to it from the libraries' data, or from what the driver made or was given. The others are
 * listed on stderr, with the calls that allocated them. The program's own globals keep a block too,
 * unless GLOBALS_MUST_BE_FREED and `main` has returned.
 *
 * It does without <string.h> and `qsort`, which a student may well define. */
#define _GNU_SOURCE
#include <link.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/auxv.h>
#include <sys/mman.h>
#include <unwind.h>

int __sanitizer_install_malloc_and_free_hooks(void (*)(void *, size_t), void (*)(void *));
void __sanitizer_symbolize_pc(void *pc, const char *format, char *out, size_t size);
__attribute__((weak)) size_t __asan_get_alloc_stack(void *, void **trace, size_t size, int *thread);
__attribute__((weak)) void *__asan_get_current_fake_stack(void);
__attribute__((weak)) void *__asan_addr_is_in_fake_stack(void *, void *, void **from, void **to);
void __real_exit(int status);
extern void *__libc_stack_end;

/* Unwinding is slow, but unlike the sanitizer's own trace it gets through `getline`. */
enum { UNWOUND_BLOCKS = 20000, FRAMES = 24, LISTED = 200, LEAK_STATUS = 23 };

typedef struct { uintptr_t from, to; } Span;
typedef struct { void *calls[FRAMES]; size_t count; } Trace;
typedef struct { uintptr_t at; size_t size; unsigned serial, is_kept; } Block;

/* The blocks are in a hash table by address, which becomes a sorted list at the end. */
static Block *blocks;
static size_t slots, live;
static Trace *traces;
static unsigned serial;
static char lock, is_over, is_drivers_turn, has_driver;
static __thread char is_unwinding;
static Span program, loader, live_stack;
static Block **waiting;
static size_t waiting_count;

static void *pages(size_t size) {
    void *memory = mmap(NULL, size + 1, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (memory == MAP_FAILED) abort();
    return memory;
}

static int holds(Span span, uintptr_t at) { return span.from <= at && at < span.to; }
static size_t home_of(uintptr_t at) { return (at * 0x9e3779b97f4a7c15ULL >> 32) & (slots - 1); }

static Block *slot_of(uintptr_t at) {
    size_t slot = home_of(at);
    while (blocks[slot].at && blocks[slot].at != at) slot = (slot + 1) & (slots - 1);
    return &blocks[slot];
}

static void enlarge(void) {
    Block *old = blocks;
    size_t old_slots = slots;
    slots = slots ? 2 * slots : 1024;
    blocks = pages(slots * sizeof *blocks);
    for (size_t i = 0; i < old_slots; i++)
        if (old[i].at) *slot_of(old[i].at) = old[i];
    if (old) munmap(old, old_slots * sizeof *old + 1);
}

static _Unwind_Reason_Code add_call(struct _Unwind_Context *frame, void *data) {
    Trace *trace = data;
    trace->calls[trace->count++] = (void *)_Unwind_GetIP(frame);
    return trace->count < FRAMES ? _URC_NO_REASON : _URC_END_OF_STACK;
}

static void acquire(void) { while (__atomic_test_and_set(&lock, __ATOMIC_ACQUIRE)) {} }
static void release(void) { __atomic_clear(&lock, __ATOMIC_RELEASE); }

static void on_allocation(void *memory, size_t size) {
    if (is_unwinding || !memory) return;
    Block block = {(uintptr_t)memory, size, UNWOUND_BLOCKS, is_drivers_turn};
    if (!block.is_kept && serial < UNWOUND_BLOCKS)
        block.serial = __atomic_fetch_add(&serial, 1, __ATOMIC_RELAXED);
    if (block.serial < UNWOUND_BLOCKS) {
        is_unwinding = 1;
        _Unwind_Backtrace(add_call, &traces[block.serial]);
        is_unwinding = 0;
    }
    acquire();
    if (!is_over) {
        if (4 * ++live > 3 * slots) enlarge();
        *slot_of(block.at) = block;
    }
    release();
}

static void on_free(void *memory) {
    acquire();
    Block *gap = is_over ? NULL : slot_of((uintptr_t)memory);
    if (gap && gap->at) {
        /* The blocks in the next slots move up, so that a search never stops at the gap. */
        size_t mask = slots - 1;
        for (size_t slot = (gap - blocks + 1) & mask; blocks[slot].at; slot = (slot + 1) & mask) {
            if (((slot - home_of(blocks[slot].at)) & mask) < ((slot - (gap - blocks)) & mask)) continue;
            *gap = blocks[slot];
            gap = &blocks[slot];
        }
        gap->at = 0;
        live--;
    }
    release();
}

static void sort_blocks(void) {
    live = 0;
    for (size_t i = 0; i < slots; i++)
        if (blocks[i].at) blocks[live++] = blocks[i];
    for (size_t step = live; step > 1;) {
        step = step < 5 ? 1 : step * 5 / 11;
        for (size_t i = step, j; i < live; i++) {
            Block moved = blocks[i];
            for (j = i; j >= step && blocks[j - step].at > moved.at; j -= step) blocks[j] = blocks[j - step];
            blocks[j] = moved;
        }
    }
}

static void keep_block_around(uintptr_t at) {
    size_t low = 0, high = live;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (blocks[middle].at <= at) low = middle + 1;
        else high = middle;
    }
    Block *block = blocks + low - 1;
    if (low == 0 || block->is_kept || (at > block->at && at - block->at >= block->size)) return;
    block->is_kept = 1;
    waiting[waiting_count++] = block;
}

static void keep_all_in(uintptr_t from, uintptr_t to) {
    for (from += -from % sizeof from; from + sizeof from <= to; from += sizeof from)
        if (*(uintptr_t *)from) keep_block_around(*(uintptr_t *)from);
}

static Span span_of(const struct dl_phdr_info *module) {
    Span span = {UINTPTR_MAX, 0};
    for (const ElfW(Phdr) *part = module->dlpi_phdr; part < module->dlpi_phdr + module->dlpi_phnum; part++) {
        if (part->p_type != PT_LOAD) continue;
        if (span.from == UINTPTR_MAX) span.from = module->dlpi_addr + part->p_vaddr;
        span.to = module->dlpi_addr + part->p_vaddr + part->p_memsz;
    }
    return span;
}

static int keep_modules_data(struct dl_phdr_info *module, size_t size, void *unused) {
    Span span = span_of(module);
    if (holds(span, getauxval(AT_BASE))) loader = span;
    if (holds(span, (uintptr_t)&program)) {
        program = span;
        if (GLOBALS_MUST_BE_FREED && !has_driver && !live_stack.to) return 0;
    } else if (holds(span, (uintptr_t)__sanitizer_symbolize_pc)) {
        return 0;
    }
    for (const ElfW(Phdr) *part = module->dlpi_phdr; part < module->dlpi_phdr + module->dlpi_phnum; part++) {
        uintptr_t start = part->p_type == PT_TLS ? (uintptr_t)module->dlpi_tls_data
                        : part->p_type == PT_LOAD && part->p_flags & PF_W ? module->dlpi_addr + part->p_vaddr
                        : 0;
        if (start) keep_all_in(start, start + part->p_memsz);
    }
    return 0;
}

/* AddressSanitizer moves local variables to frames of its own. */
static void keep_locals(void) {
    keep_all_in(live_stack.from, live_stack.to);
    void *moved = __asan_get_current_fake_stack ? __asan_get_current_fake_stack() : NULL, *from, *to;
    for (void **word = (void **)live_stack.from; moved && word < (void **)live_stack.to; word++)
        if (__asan_addr_is_in_fake_stack(moved, *word, &from, &to))
            keep_all_in((uintptr_t)from, (uintptr_t)to);
}

static Trace trace_of(const Block *block) {
    if (block->serial < UNWOUND_BLOCKS) return traces[block->serial];
    Trace trace = {0};
    int thread;
    if (__asan_get_alloc_stack)
        trace.count = __asan_get_alloc_stack((void *)block->at, trace.calls, FRAMES, &thread);
    return trace;
}

/* Tells whether the loader made a block, such as a thread-local table that outlives its thread. */
static int is_loaders(const Block *block) {
    Trace trace = trace_of(block);
    for (size_t i = 0; i < trace.count; i++)
        if (holds(loader, (uintptr_t)trace.calls[i])) return 1;
    return 0;
}

static void keep_what_is_held(void) {
    waiting = pages(live * sizeof *waiting);
    for (size_t i = 0; i < live; i++)
        if (blocks[i].is_kept) waiting[waiting_count++] = &blocks[i];
    dl_iterate_phdr(keep_modules_data, NULL);
    keep_locals();
    for (size_t i = 0; i < live; i++) {
        if (!blocks[i].is_kept && is_loaders(&blocks[i])) keep_block_around(blocks[i].at);
        while (waiting_count > 0) {
            Block *block = waiting[--waiting_count];
            keep_all_in(block->at, block->at + block->size);
        }
    }
}

typedef struct { Trace trace; size_t bytes, count; } Leak;

static int is_same(const Trace *a, const Trace *b) {
    size_t i = 0;
    while (i < a->count && a->calls[i] == b->calls[i]) i++;
    return i == a->count && i == b->count;
}

static void print_leak(const Leak *leak) {
    fprintf(stderr, "harness-leak: %zu %zu\n", leak->bytes, leak->count);
    for (size_t i = 0; i < leak->trace.count; i++) {
        if (!holds(program, (uintptr_t)leak->trace.calls[i])) continue;
        /* This gets a string for each inlined call, and then an empty one. */
        char places[4096] = "";
        __sanitizer_symbolize_pc(leak->trace.calls[i], "%s:%l", places, sizeof places - 2);
        for (const char *place = places; *place;) place += fprintf(stderr, " %s\n", place) - 1;
    }
}

void harness_find_leaks(void) {
    acquire();
    is_over = 1;
    release();
    sort_blocks();
    keep_what_is_held();
    Leak *leaks = pages(LISTED * sizeof *leaks);
    size_t listed = 0;
    for (const Block *block = blocks; block < blocks + live; block++) {
        if (block->is_kept) continue;
        Trace trace = trace_of(block);
        size_t at = 0;
        while (at < listed && !is_same(&leaks[at].trace, &trace)) at++;
        if (at == LISTED) continue;
        listed += at == listed;
        leaks[at] = (Leak){trace, leaks[at].bytes + block->size, leaks[at].count + 1};
    }
    if (listed == 0 && !GLOBALS_MUST_BE_FREED) return;
    fprintf(stderr, "\nharness-leaks:\n");
    for (size_t i = 0; i < listed; i++) print_leak(&leaks[i]);
    fflush(NULL);
    if (listed > 0) _Exit(LEAK_STATUS);
}

/* What is allocated while it is the driver's turn is the driver's, with all that it points to. */
void harness_set_turn(int is_drivers) {
    has_driver = 1;
    is_drivers_turn = is_drivers;
}

void harness_hold(const void *pointer) {
    char turn = is_drivers_turn;
    is_drivers_turn = 1;
    const void *volatile *holder = malloc(sizeof *holder);
    if (holder) *holder = pointer;
    is_drivers_turn = turn;
}

/* `exit` leaves functions unfinished, so what their variables hold is not lost. */
void __wrap_exit(int status) {
    __builtin_unwind_init();
    uintptr_t here = (uintptr_t)&status & -sizeof here, top = (uintptr_t)__libc_stack_end;
    /* If the addresses are far apart, this is another thread's stack. */
    if (top - here < 1u << 31) live_stack = (Span){here, top};
    __real_exit(status);
    __asm__ volatile("" : : "r"(&status) : "memory");
}

__attribute__((constructor(101))) static void watch_allocations(void) {
    traces = pages(UNWOUND_BLOCKS * sizeof *traces);
    enlarge();
    __sanitizer_install_malloc_and_free_hooks(on_allocation, on_free);
}

/* This runs after the destructors of the program's globals. */
__attribute__((destructor(101))) static void at_the_end(void) { harness_find_leaks(); }
