void moveZeroes(int *values, int valuesSize) {
    int write = 0;
    for (int read = 0; read < valuesSize; read++) {
        if (values[read] != 0) values[write++] = values[read];
    }
    while (write < valuesSize) values[write++] = 0;
}
