/* What generated calls need in C. driver.hpp has the same for C++. */
#define HARNESS_POINTER(address) ((void *)(address))

#define HARNESS_SIDES_Chain 1
#define HARNESS_SIDES_Tree 2
#define HARNESS_LINK_Chain(node, side) ((node)->next)
#define HARNESS_LINK_Tree(node, side) (*((side) ? &(node)->right : &(node)->left))

/* Defines `name` as the `harness_nodes` for a struct of the student's. */
#define HARNESS_NODES(name, Shape, Node, field)                                                  \
    static void *name##_make(harness_whole harness_number) {                                     \
        Node *harness_node = harness_allocate(sizeof(Node));                                     \
        harness_node->field = harness_number;                                                    \
        return harness_node;                                                                     \
    }                                                                                            \
    static harness_whole name##_number(void *harness_node) {                                     \
        return ((Node *)harness_node)->field;                                                    \
    }                                                                                            \
    static void *name##_child(void *harness_node, harness_side harness_at) {                     \
        return HARNESS_LINK_##Shape((Node *)harness_node, harness_at);                           \
    }                                                                                            \
    static void name##_attach(void *harness_node, harness_side harness_at, void *harness_to) {   \
        HARNESS_LINK_##Shape((Node *)harness_node, harness_at) = harness_to;                     \
    }                                                                                            \
    static const harness_nodes name = {HARNESS_SIDES_##Shape, name##_make, name##_number,        \
                                       name##_child, name##_attach};

/* The student may make `int` a macro. */
typedef int harness_side;
