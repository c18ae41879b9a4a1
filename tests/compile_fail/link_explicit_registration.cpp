// With explicit registration, only the linker can see that a type is never implemented.
#define UREFLECT_EXPLICIT_REGISTRATION
#include <ureflect/ureflect.hpp>

using namespace ureflect;

class AHero : public UObject {
    GENERATED_BODY(AHero, UObject)
};

#if WRONG_not_implemented // expect: UREFLECT_IMPLEMENT | AHero
#elif CORRECTED
UREFLECT_IMPLEMENT(AHero);
#endif

int main() { return AHero::StaticClass() == nullptr; }
