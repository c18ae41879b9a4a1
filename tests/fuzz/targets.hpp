// What every fuzz target shares.
#pragma once

#include <cstdlib>

#include "support/every_kind.hpp"
#include "support/saved_game.hpp"

#include <ureflect/archive/migration.hpp>

/// Takes what `sample::FGame` saves the long way round.
struct FLaterGame {
    GENERATED_USTRUCT_BODY(FLaterGame)
    USTRUCT(Version = 1, Retired = "Loot")
    UPROPERTY(int, Title) = 0;
    UPROPERTY(std::vector<UObject*>, People);
    UPROPERTY(std::deque<double>, Reals);
    UPROPERTY(std::shared_ptr<UObject>, Player);

    void Migrate(FMigration& Old) {
        Title = static_cast<int>(Old.Take<std::string>("Title").ValueOr("").size());
        People = {Old.Take<UObject*>("Player").ValueOr(nullptr)};
    }
};

inline void Expect(bool bHolds) {
    if (!bHolds) std::abort();
}

/// Loads into each kind of target. One that fails must be as it was, and one that loads must save and load again.
template <class Saver, class Loader>
void TryTargets(const std::string& Data, Saver Save, Loader Load) {
    sample::Excalibur();
    for (const bool bLenient : {false, true}) {
        sample::FGame Game;
        FLaterGame Later;
        FEveryKind Kinds;
        sample::APerson Person;
        for (const FValueRef& Target : {FValueRef(Game), FValueRef(Later), FValueRef(Kinds), FValueRef(Person)}) {
            const FArchiveOptions Options{.SkipUnknown = bLenient, .KeepMissing = bLenient, .MaxExpansion = 16};
            const std::string Before = ToString(Target);
            if (!Load(Data, Target, Options)) {
                Expect(ToString(Target) == Before);
            } else if (const TResult<std::string> Again = Save(Target)) {
                *Load(*Again, Target, Options);
            }
        }
    }
    CollectGarbage();
}
