#include <map>
#include <memory>

#include <ureflect/archive/migration.hpp>

#include "support/formats.hpp"

namespace {

struct FTrip0 {
    GENERATED_USTRUCT_BODY(FTrip0)
    UPROPERTY(int, Centimetres) = 250;
    UPROPERTY(std::string, Stops) = "Ely";
    UPROPERTY(float, Hours) = 2;
};

struct FTrip1 {
    GENERATED_USTRUCT_BODY(FTrip1)
    USTRUCT(Version = 1)
    UPROPERTY(double, Metres) = 7;
    UPROPERTY(std::vector<std::string>, Stops) = { "Rye" };
    UPROPERTY(float, Hours) = 3;
};

struct FTrip2 {
    GENERATED_USTRUCT_BODY(FTrip2)
    USTRUCT(Version = 2)
    UPROPERTY(double, Metres) = 0;
    UPROPERTY(std::vector<std::string>, Stops);
    UPROPERTY(float, Minutes, FormerName = "Hours") = 0;

private:
    TResult<void> Migrate(FMigration& Old) {
        if (Old.GetVersion() < 1) {
            const TResult<int> Length = Old.Take<int>("Centimetres");
            if (!Length) return Length.PassOn();
            if (*Length < 0) return Fail(EError::Refused, {"a trip can't go backwards"});
            Metres = *Length / 100.0;
            Stops = {Old.Take<std::string>("Stops").ValueOr("nowhere")};
        }
        Minutes *= 60;
        return {};
    }
};

struct FCareless {
    GENERATED_USTRUCT_BODY(FCareless)
    USTRUCT(Version = 1)
    UPROPERTY(int, Stops) = 0;
    UPROPERTY(float, Hours) = 0;
    UPROPERTY(std::string, Log) = "kept";
    UPROPERTY(int, Runs, Transient) = 0;
    static inline std::function<void(FMigration&)> Hook;
    void Migrate(FMigration& Old) { Log = "changed", ++Runs, Hook(Old); }
};

class UOldBase : public UObject {
    GENERATED_BODY(UOldBase, UObject)
    UCLASS(Version = 1)

public:
    UPROPERTY(int, Steps) = 0;
};

class UOldLeaf : public UOldBase {
    GENERATED_BODY(UOldLeaf, UOldBase)
    UCLASS(Version = 4)

public:
    UPROPERTY(UObject*, Former) = nullptr;
};

class UNewBase : public UObject {
    GENERATED_BODY(UNewBase, UObject)
    UCLASS(Version = 2)

public:
    UPROPERTY(int, Steps) = 0;
    std::string Calls;
    void Migrate(FMigration& Old) { Calls += "base" + std::to_string(Old.GetVersion()); }
};

class UNewLeaf : public UNewBase {
    GENERATED_BODY(UNewLeaf, UNewBase)
    UCLASS(Version = 5)

public:
    UPROPERTY(std::vector<UObject*>, All);
    void Migrate(FMigration& Old) {
        Calls += " leaf" + std::to_string(Old.GetVersion());
        All = {*Old.Take<UObject*>("Former")};
    }
};

template <class T>
struct TPair {
    GENERATED_USTRUCT_BODY(TPair)
    UPROPERTY(std::shared_ptr<T>, First);
    UPROPERTY(std::shared_ptr<T>, Second);
};

struct FLaterPair {
    GENERATED_USTRUCT_BODY(FLaterPair)
    USTRUCT(Version = 1)
    UPROPERTY(std::shared_ptr<int>, First);
    UPROPERTY(std::shared_ptr<UOldBase>, Second);
    bool bShared = false;

    void Migrate(FMigration& Old) {
        const auto Trip = Old.Take<std::shared_ptr<FTrip0>>("First").ValueOr(nullptr);
        bShared = Trip != nullptr && Trip == Old.Take<std::shared_ptr<FTrip0>>("Second").ValueOr(nullptr) &&
                  Trip->Stops == "Ely";
        Old.Drop("First"), Old.Drop("Second");
    }
};

template <class T>
struct TBox {
    GENERATED_USTRUCT_BODY(TBox)
    UPROPERTY(std::unique_ptr<UObject>, Owned);
    UPROPERTY(T, Value) {};
};

class UShop : public UObject {
    GENERATED_BODY(UShop, UObject)

public:
    UPROPERTY(std::unique_ptr<TBox<int>>, Box) = std::make_unique<TBox<int>>();
    UPROPERTY(UOldBase*, Till) = CreateDefaultSubobject<UOldBase>("Till");
};

class UMall : public UObject {
    GENERATED_BODY(UMall, UObject)
    UCLASS(Version = 1)

public:
    UPROPERTY(std::unique_ptr<TBox<bool>>, Box) = std::make_unique<TBox<bool>>();
    UPROPERTY(UOldBase*, Till) = CreateDefaultSubobject<UOldBase>("Till");

    TResult<void> Migrate(FMigration& Old) {
        Till->Steps += 10;
        Box = std::make_unique<TBox<bool>>();
        Box->Owned = std::move(Old.Take<TBox<int>>("Box")->Owned);
        return Till->Steps == 13 ? Fail(EError::Refused, {"unlucky"}) : TResult<void>();
    }
};

} // namespace

TEST_CASE("a hook may read a shared value as what it was, but can't pass off a half-read object") {
    const FFormat& Format = EachFormat();
    const auto Trip = std::make_shared<FTrip0>();
    FLaterPair Loaded;
    CHECK_OK(Format.Carry(TPair<FTrip0>{Trip, Trip}, Loaded));
    CHECK(Loaded.bShared);
    const std::string Data = *Format.Save(TPair<UOldBase>{nullptr, std::make_shared<UOldBase>()});
    CHECK_ERROR(NotFound, "Stepz", Format.Load(Renamed(Data, "Steps", "Stepz"), Loaded));
}

TEST_CASE("a hook takes what no longer fits, once, for each older version") {
    const FFormat& Format = EachFormat();
    FTrip2 Trip;
    CHECK_OK(Format.Carry(FTrip0(), Trip));
    CHECK(ToString(Trip) == R"((Metres=2.5, Stops=["Ely"], Minutes=120))");
    std::map<int, FTrip2> Trips;
    CHECK_OK(Format.Carry(std::map<int, FTrip1>{{1, {}}, {2, {}}}, Trips));
    CHECK(ToString(Trips[2]) == R"((Metres=7, Stops=["Rye"], Minutes=180))");
    CHECK_OK(Format.Carry(Trips[1], Trip));
    CHECK(Trip.Minutes == 180);
}

TEST_CASE("a hook may refuse, and a newer version is refused") {
    const FFormat& Format = EachFormat();
    FTrip2 Trip;
    CHECK_ERROR(Refused, "FTrip2: a trip can't go backwards", Format.Carry(FTrip0{-1}, Trip));
    CHECK(Identical(Trip, FTrip2()));
    FTrip1 Older;
    FTrip0 Oldest;
    CHECK_ERROR(BadData, "was saved as version 2, and this program knows only version 1",
                Format.Carry(Trip, Older, {.SkipUnknown = true}));
    CHECK_ERROR(BadData, "knows only version 0", Format.Carry(Trip, Oldest, {.SkipUnknown = true}));
}

TEST_CASE("what a hook leaves is still an error, and what it wrote is undone") {
    const FFormat& Format = EachFormat();
    FCareless Loaded;
    FCareless::Hook = [](FMigration& Old) { Old.Drop("Stops"); };
    CHECK_ERROR(NotFound, "has no property \"Centimetres\"", Format.Carry(FTrip0(), Loaded, {.KeepMissing = true}));
    FCareless::Hook = [](FMigration& Old) { Old.Drop("Centimetres"); };
    CHECK_ERROR(WrongType, "FCareless.Stops: expected int32", Format.Carry(FTrip0(), Loaded));
    FCareless::Hook = [](FMigration& Old) {
        Old.Drop("Stops");
        CHECK((!Old.Take<std::int8_t>("Centimetres") && !Old.Has("Log")));
    };
    CHECK_ERROR(OutOfRange, "FCareless.Centimetres: 250 doesn't fit", Format.Carry(FTrip0(), Loaded));
    CHECK(Identical(Loaded, FCareless()));
}

TEST_CASE("each class in a chain has its own version and hook") {
    const FFormat& Format = EachFormat();
    auto* const Old = NewObject<UOldLeaf>();
    Old->Former = Old;
    Old->Steps = 6;
    UNewLeaf* New = nullptr;
    const std::string Data = Renamed(*Format.Save(Old), "UOldLeaf", "UNewLeaf");
    CHECK_OK(Format.Load(Renamed(Data, "UOldBase", "UNewBase"), New));
    REQUIRE(New != nullptr);
    CHECK((New->Calls == "base1 leaf4" && New->Steps == 6 && New->All[0] == New));
    CHECK_OK(Format.Carry(New, New));
    CHECK(New->Calls.empty());
    CHECK_ERROR(NotFound, "UOddBase", Format.Load(Renamed(Data, "UOldBase", "UOddBase"), New));
}

TEST_CASE("a hook takes over owned objects and writes to subobjects, and that too is undone") {
    const FFormat& Format = EachFormat();
    UShop Shop;
    UMall Mall;
    Shop.Box->Owned = std::make_unique<UOldBase>();
    Shop.Till->Steps = 3;
    const TBox<bool>* const Box = Mall.Box.get();
    CHECK_ERROR(Refused, "unlucky", Format.Load(Renamed(*Format.Save(&Shop), "UShop", "UMall"), Mall));
    CHECK((Mall.Box.get() == Box && Box->Owned == nullptr && Mall.Till->Steps == 0));
    CHECK_ERROR(Refused, "unlucky", Json.Load(R"({"Box": {}})", (Mall.Till->Steps = 3, Mall)));
    CHECK(Mall.Till->Steps == 3);
    Shop.Till->Steps = 4;
    CHECK_OK(Format.Load(Renamed(*Format.Save(&Shop), "UShop", "UMall"), Mall));
    CHECK((Mall.Box->Owned->IsA<UOldBase>() && Mall.Till->Steps == 14));
}
