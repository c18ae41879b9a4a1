#include "types.hpp"
#include "use.hpp"

bool UseByName(const char*, const char*, const char*) {
    FSubject Object;
    Object.Level = 7;
    return IsAsExpected(Object, Object.Attack(1, 2.f));
}
