/* A `void main` would exit with whatever a register held last. It is renamed, and called from here. */
void harness_void_main(int count, char **arguments);

int main(int count, char **arguments) {
    harness_void_main(count, arguments);
    return 0;
}
