// What can't be saved or loaded into, and hooks that wouldn't run.
#include <vector>

#include <ureflect/object/raw.hpp>

using namespace ureflect;

struct FPlain {
    int Value = 0;
};

struct FSlot {
    GENERATED_USTRUCT_BODY(FSlot)
};

#if WRONG_opaque_root // expect: FPlain | is opaque; give it a body macro
static_assert(raw::Readable<FPlain>);
#elif CORRECTED
static_assert(raw::Readable<FSlot> && raw::Readable<std::vector<int>>);
#endif

#if WRONG_const_target // expect: FSlot | can't be loaded into; pass a variable
static_assert(raw::Writable<const FSlot&>);
#elif CORRECTED
static_assert(raw::Writable<FSlot&> && raw::Writable<FValueRef>);
#endif

struct FTrip {
    GENERATED_USTRUCT_BODY(FTrip)
#if WRONG_migrate_without_version // expect: FTrip | add Version = 1
    void Migrate(FMigration& Old);
#elif CORRECTED
    USTRUCT(Version = 1)
    void Migrate(FMigration& Old);
#endif
};

struct FPace {
    GENERATED_USTRUCT_BODY(FPace)
    UPROPERTY(int, Speed);
#if WRONG_former_name_in_use // expect: Walk | has a FormerName that a property has now
    UPROPERTY(int, Walk, FormerName = "Speed");
#elif CORRECTED
    UPROPERTY(int, Walk, FormerName = "Stroll");
#endif
};

struct FTour {
    GENERATED_USTRUCT_BODY(FTour)
    USTRUCT(Version = 1)
#if WRONG_migrate_result // expect: FTour | return void or TResult<void>
    bool Migrate(FMigration& Old);
#elif CORRECTED
    TResult<void> Migrate(FMigration& Old);
#endif
};
