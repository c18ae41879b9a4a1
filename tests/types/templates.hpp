// Class templates that two files use.
#pragma once

#include "support/hero.hpp"

namespace game {

template <class T, int Count>
struct TStore {
    GENERATED_USTRUCT_BODY(TStore)
    UPROPERTY(T[static_cast<std::size_t>(Count)], Items) {};
    UFUNCTION(T, First, () const) { return Items[0]; }
};

template <class T, int Count>
struct TLabelled : TStore<T, Count> {
    GENERATED_USTRUCT_BODY(TLabelled, TStore<T, Count>)
    USTRUCT(BlueprintType)
    UPROPERTY(int, Label, SaveGame) = Count;
};

template <class T>
struct TBox {
    GENERATED_USTRUCT_BODY(TBox)
    UPROPERTY(T, Value) {};
    struct FNested {};
};

template <class Base>
class TTagged : public Base {
    GENERATED_BODY(TTagged, Base)

public:
    UPROPERTY(int, Tag) = 5;
    UEVENT(int, Scaled, (int Factor = 2), BlueprintNativeEvent) { return Tag * Factor; }
};

} // namespace game

const FType* LabelledInOtherFile();
const FType* HiddenInOtherFile();
