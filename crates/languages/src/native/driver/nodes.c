/* Reads and writes lists and trees, in level order and without recursion. A list has one side. */
#include <stdint.h>
#include <stdlib.h>

#include "wire.h"

typedef struct {
    void **nodes;
    size_t count;
} Queue;

static void enqueue(Queue *queue, void *node) {
    queue->nodes = with_room(queue->nodes, queue->count, sizeof node);
    queue->nodes[queue->count++] = node;
}

void *harness_read_nodes(harness_value slots, const harness_nodes *nodes) {
    harness_value slot = harness_first(slots);
    if (!slot || harness_is_null(slot)) return NULL;
    void *root = nodes->make(harness_integer(slot));
    Queue made = {0};
    enqueue(&made, root);
    for (size_t link = 0; link / nodes->sides < made.count && (slot = harness_next(slot)); link++) {
        if (harness_is_null(slot)) continue;
        void *child = nodes->make(harness_integer(slot));
        nodes->attach(made.nodes[link / nodes->sides], link % nodes->sides, child);
        enqueue(&made, child);
    }
    free(made.nodes);
    return root;
}

typedef struct {
    void *node;
    /* These say where the node first comes in level order, and how many links lead to it. */
    size_t slot, links;
} Visit;

/* Visited nodes are in a hash table by address. Its size is a power of two. */
typedef struct {
    Visit *visits;
    size_t size;
} Visited;

static Visit *visit_of(const Visited *table, void *node) {
    size_t at = (uint64_t)(uintptr_t)node * 0x9e3779b97f4a7c15ULL >> 32;
    for (;; at++) {
        Visit *visit = &table->visits[at & (table->size - 1)];
        if (!visit->node || visit->node == node) return visit;
    }
}

static void enlarge(Visited *table) {
    Visited old = *table;
    table->size = old.size ? 2 * old.size : 16;
    table->visits = harness_allocate(table->size * sizeof(Visit));
    for (size_t i = 0; i < old.size; i++)
        if (old.visits[i].node) *visit_of(table, old.visits[i].node) = old.visits[i];
    free(old.visits);
}

/* Takes away each node to which no link leads any more. A shared subtree goes, but a cycle stays. */
static size_t count_outside_cycles(void *root, const Visited *table, const harness_nodes *nodes) {
    Queue taken = {0};
    if (--visit_of(table, root)->links == 0) enqueue(&taken, root);
    for (size_t link = 0; link / nodes->sides < taken.count; link++) {
        void *child = nodes->child(taken.nodes[link / nodes->sides], link % nodes->sides);
        if (child && --visit_of(table, child)->links == 0) enqueue(&taken, child);
    }
    free(taken.nodes);
    return taken.count;
}

/* The first slot that holds a node for the second time, and the one that held it before. `slot` is
 * 0 unless the nodes go round. */
typedef struct {
    size_t slot, back_to;
} Cycle;

static void *in_slot(size_t slot, void *root, const Queue *queue, const harness_nodes *nodes) {
    if (slot == 0) return root;
    return nodes->child(queue->nodes[(slot - 1) / nodes->sides], (slot - 1) % nodes->sides);
}

static Cycle find_cycle(void *root, const harness_nodes *nodes) {
    Cycle cycle = {0};
    Visited table = {0};
    Queue distinct = {0};
    for (size_t slot = 0; slot <= distinct.count * nodes->sides; slot++) {
        void *node = in_slot(slot, root, &distinct, nodes);
        if (!node) continue;
        if (4 * distinct.count >= 3 * table.size) enlarge(&table);
        Visit *visit = visit_of(&table, node);
        if (visit->links++ == 0) {
            visit->node = node;
            visit->slot = slot;
            enqueue(&distinct, node);
        } else if (cycle.slot == 0) {
            cycle = (Cycle){slot, visit->slot};
        }
    }
    if (cycle.slot && count_outside_cycles(root, &table, nodes) == distinct.count) cycle.slot = 0;
    free(table.visits);
    free(distinct.nodes);
    return cycle;
}

void harness_write_nodes(const void *root, const harness_nodes *nodes) {
    harness_hold(root);
    Cycle cycle = find_cycle((void *)root, nodes);
    size_t end = cycle.slot ? cycle.slot : SIZE_MAX, nulls = 0;
    Queue written = {0};
    harness_open(cycle.slot ? "{\"cycle\":[" : "[");
    for (size_t slot = 0; slot < end && slot <= written.count * nodes->sides; slot++) {
        void *node = in_slot(slot, (void *)root, &written, nodes);
        if (!node) {
            nulls++;
            continue;
        }
        for (; nulls > 0; nulls--) harness_write_null();
        harness_write_signed(nodes->number(node));
        enqueue(&written, node);
    }
    free(written.nodes);
    for (; cycle.slot && nulls > 0; nulls--) harness_write_null();
    harness_close("]");
    if (cycle.slot) {
        harness_open("\"to\":");
        harness_write_unsigned(cycle.back_to);
        harness_close("}");
    }
}
