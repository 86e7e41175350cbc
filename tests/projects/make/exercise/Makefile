CFLAGS = -O2 -Wall -Isrc
OBJECTS = $(patsubst %.c,%.o,$(wildcard src/*.c))

main: app/main.o $(OBJECTS)
	$(CC) -o $@ $^

run-tests: tests/test_stack.o $(OBJECTS)
	$(CC) -o $@ $^

test: run-tests
	./run-tests
