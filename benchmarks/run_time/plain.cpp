// What hand-written tables cost, with no type checks.

#include <cstddef>
#include <unordered_map>

#include "workloads.hpp"

namespace {

enum class EKind { Int, Float, Other };

struct FField {
    std::size_t Offset;
    EKind Kind;
};

template <class T>
constexpr EKind KindOf = std::is_same_v<T, int>     ? EKind::Int
                         : std::is_same_v<T, float> ? EKind::Float
                                                    : EKind::Other;

template <class T>
T& At(FHero& Object, std::size_t Offset) {
    return *reinterpret_cast<T*>(reinterpret_cast<char*>(&Object) + Offset);
}

/// Maps each name to its position.
std::unordered_map<std::string_view, int> MakeIndex(const FNames& Names) {
    std::unordered_map<std::string_view, int> Index;
    for (const std::string& Name : Names) Index.emplace(Name, Index.size());
    return Index;
}

int Find(const std::unordered_map<std::string_view, int>& Index, std::string_view Name) {
    const auto Found = Index.find(Name);
    return Found == Index.end() ? -1 : Found->second;
}

void RunFind(const char* Key, const FNames& Names) {
    const auto Index = MakeIndex(Names);
    MeasureFind(
        Key, Names, [&](const std::string& Name) { return Find(Index, Name); },
        [&](int Found, const std::string& Name) { return Found >= 0 && Names[Found] == Name; });
}

void RunProperties() {
#define BENCH_OFFSET(Name) offsetof(FHero, Name),
    const std::vector<std::size_t> Offsets{BENCH_FLOATS(BENCH_OFFSET)};
    MeasureGet<FHero>("get", Offsets, [](std::size_t Offset, FHero& Object) { return At<float>(Object, Offset); });
    MeasureSet<FHero>("set", Offsets, [](std::size_t Offset, FHero& Object, float Value) {
        At<float>(Object, Offset) = Value;
        return true;
    });

#define BENCH_FIELD(Type, Name) {offsetof(FHero, Name), KindOf<Type>},
    const std::vector<FField> Fields{BENCH_PROPERTIES(BENCH_FIELD)};
    MeasureSum<FHero>("sum", [Table = Hide(&Fields)](FHero& Object) {
        double Sum = 0;
        for (const FField& Field : *Table) {
            if (Field.Kind == EKind::Int) Sum += At<int>(Object, Field.Offset);
            if (Field.Kind == EKind::Float) Sum += At<float>(Object, Field.Offset);
        }
        return Sum;
    });
}

void RunCalls() {
    using FThunk = int (*)(FHero&, int, float);
#define BENCH_THUNK(Name) [](FHero& Object, int Amount, float Scale) { return Object.Name(Amount, Scale); },
    const std::vector<FThunk> Thunks{BENCH_METHODS(BENCH_THUNK)};
    MeasureCall<FHero>("call", Thunks, [](FThunk Thunk, FHero& Object, int Amount, float Scale) {
        return Thunk(Object, Amount, Scale);
    });

    std::unordered_map<std::string_view, FThunk> ByName;
    for (const std::string& Name : MethodNames) ByName.emplace(Name, Thunks[ByName.size()]);
    MeasureCall<FHero>("call-by-name", MethodNames,
                       [&](const std::string& Name, FHero& Object, int Amount, float Scale) {
                           return ByName.at(Name)(Object, Amount, Scale);
                       });
}

/// A class lists its ancestors by depth, so a cast is one comparison.
void RunCasts() {
    struct FClass {
        int Depth = -1;
        const FClass* Ancestors[6]{};
    };
    struct FObject {
        const FClass* Class;
    };
    std::unordered_map<std::string_view, FClass> Classes;
    std::vector<std::unique_ptr<FObject>> Objects;
    std::vector<FObject*> Hits, Misses;
    const FClass* Target = nullptr;
    const auto Add = [&](const char* Name, const char* Base, bool bHit) {
        FClass& Class = Classes[Name] = Classes[Base];
        Class.Ancestors[++Class.Depth] = &Class;
        if (bHit && !Target) Target = &Class;
        (bHit ? Hits : Misses).push_back(Objects.emplace_back(new FObject{&Class}).get());
    };
#define BENCH_ADD_CLASS(Name, Base) Add(#Name, #Base, std::is_base_of_v<ACastTarget, Name>);
    BENCH_CLASSES(BENCH_ADD_CLASS)
    MeasureCasts(Hits, Misses, [Target, Depth = Target->Depth](FObject* Object) {
        return Object && Object->Class->Ancestors[Depth] == Target ? Object : nullptr;
    });
}

void RunEnums() {
    static constexpr std::string_view Names[]{BENCH_ENUMERATORS(BENCH_NAME)};
    MeasureEnumToString([](EStatus Value) { return Names[static_cast<int>(Value)]; });
    const auto Index = MakeIndex(EnumeratorNames);
    MeasureEnumFromString([&](const std::string& Name) { return static_cast<EStatus>(Find(Index, Name)); });
}

} // namespace

void RunWorkloads() {
    MeasureVisit([](FHero& Object) { return WeighByHand(Object); });
    RunFind("find-type", ClassNames);
    RunFind("find-property", PropertyNames);
    RunProperties();
    RunCalls();
    RunCasts();
    RunEnums();
}
