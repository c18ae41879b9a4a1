#include "globals.hpp"

const FUsesEverything First("USecond");

class UFirst : public UGlobalBase {
    GENERATED_BODY(UFirst, UGlobalBase)
};

int main() { return ureflect::ObjectsOfClass<UGlobalBase>().size() == 6 ? 0 : 1; }
