#include "globals.hpp"

const FUsesEverything Second("UFirst");

class USecond : public UGlobalBase {
    GENERATED_BODY(USecond, UGlobalBase)
};
