/* Generated calls need these definitions in C. driver.hpp has the same for C++. */
#define HARNESS_POINTER(address) ((void *)(address))

#define HARNESS_SIDES_Chain 1
#define HARNESS_SIDES_Tree 2
/* A list's node has one link, which is both its first and its last. */
#define HARNESS_LINK(node, side, first, last) (*((side) ? &(node)->last : &(node)->first))

/* Defines `name` as the `harness_nodes` for a struct of the student's. */
#define HARNESS_NODES(name, Shape, Node, field, first, last)                                     \
    static void *name##_make(harness_whole harness_number) {                                     \
        Node *harness_node = harness_allocate(sizeof(Node));                                     \
        harness_node->field = harness_number;                                                    \
        return harness_node;                                                                     \
    }                                                                                            \
    static harness_whole name##_number(void *harness_node) {                                     \
        return ((Node *)harness_node)->field;                                                    \
    }                                                                                            \
    static void *name##_child(void *harness_node, harness_side harness_at) {                     \
        return HARNESS_LINK((Node *)harness_node, harness_at, first, last);                      \
    }                                                                                            \
    static void name##_attach(void *harness_node, harness_side harness_at, void *harness_to) {   \
        HARNESS_LINK((Node *)harness_node, harness_at, first, last) = harness_to;                \
    }                                                                                            \
    static const harness_nodes name = {HARNESS_SIDES_##Shape, name##_make, name##_number,        \
                                       name##_child, name##_attach};

/* The student may make `int` a macro. */
typedef int harness_side;
