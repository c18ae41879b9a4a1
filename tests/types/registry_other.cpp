// Uses the counter first, so that the raw numbers in the templates differ from the other file's.
#include "support/check.hpp"

UENUM(EOnlyInOtherFile, int, (), A);
struct FOnlyInOtherFile {
    GENERATED_USTRUCT_BODY(FOnlyInOtherFile)
    UPROPERTY(int, A);
};

#include "templates.hpp"

namespace {
struct FHidden {
    GENERATED_USTRUCT_BODY(FHidden)
    UPROPERTY(std::string, Text);
};
} // namespace

class UDeclaredElsewhere : public UObject {
    GENERATED_BODY(UDeclaredElsewhere, UObject)
};

const FType* LabelledInOtherFile() { return game::TLabelled<float, 2>::StaticStruct(); }
const FType* HiddenInOtherFile() { return FHidden::StaticStruct(); }
