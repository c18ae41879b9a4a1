// Prints the number of heap allocations made before main, then uses the type that its arguments name.

#include <cstddef>
#include <cstdio>

#include "use.hpp"

static long Allocations = 0;

// Replacing glibc's entry points, and not operator new, also counts what shared libraries take with malloc.
extern "C" {
void* __libc_malloc(std::size_t Size);
void* __libc_calloc(std::size_t Count, std::size_t Size);
void* __libc_realloc(void* Block, std::size_t Size);
void* __libc_memalign(std::size_t Alignment, std::size_t Size);

void* malloc(std::size_t Size) noexcept {
    ++Allocations;
    return __libc_malloc(Size);
}

void* calloc(std::size_t Count, std::size_t Size) noexcept {
    ++Allocations;
    return __libc_calloc(Count, Size);
}

void* realloc(void* Block, std::size_t Size) noexcept {
    ++Allocations;
    return __libc_realloc(Block, Size);
}

void* aligned_alloc(std::size_t Alignment, std::size_t Size) noexcept {
    ++Allocations;
    return __libc_memalign(Alignment, Size);
}
}

int main(int Count, char** Arguments) {
    std::printf("%ld\n", Allocations);
    if (Count == 4 && UseByName(Arguments[1], Arguments[2], Arguments[3])) return 0;
    std::fputs("using the type by name gave a wrong result\n", stderr);
    return 1;
}
