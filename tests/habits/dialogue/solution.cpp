#include <cstdio>

int main() {
    char name[40];
    int age = 0;
    printf("Name? ");
    scanf("%39s", name);
    printf("Hello, %s\nAge? ", name);
    scanf("%d", &age);
    printf("Next year: %d\n", age + 1);
}
