// The inputs of each workload and the results that it expects. A library supplies only the operation.

#pragma once

#include <array>
#include <memory>
#include <string>

#include "../weigh.hpp"
#include "measure.hpp"
#include "types.hpp"

using FNames = std::vector<std::string>;

#define BENCH_NAME(Name, ...) #Name,
#define BENCH_SECOND_NAME(Type, Name) #Name,
inline const FNames ClassNames{BENCH_CLASSES(BENCH_NAME)};
inline const FNames PropertyNames{BENCH_PROPERTIES(BENCH_SECOND_NAME)};
inline const FNames FloatNames{BENCH_FLOATS(BENCH_NAME)};
inline const FNames MethodNames{BENCH_METHODS(BENCH_NAME)};
inline const FNames EnumeratorNames{BENCH_ENUMERATORS(BENCH_NAME)};

#define BENCH_MEMBER(Name) &T::Name,
template <class T>
inline constexpr std::array FloatMembers{BENCH_FLOATS(BENCH_MEMBER)};
template <class T>
inline constexpr std::array MethodMembers{BENCH_METHODS(BENCH_MEMBER)};

template <class T>
double WeighByHand(const T& Object) {
    double Sum = 0;
#define BENCH_WEIGH(Type, Name) Sum += Weigh(Object.Name);
    BENCH_PROPERTIES(BENCH_WEIGH)
    return Sum;
}

template <class T>
double SumByHand(const T& Object) {
    double Sum = 0;
#define BENCH_ADD(Type, Name) Sum += std::is_same_v<Type, int> || std::is_same_v<Type, float> ? Weigh(Object.Name) : 0;
    BENCH_PROPERTIES(BENCH_ADD)
    return Sum;
}

/// Looks each name up ahead of the timing.
template <class FFind>
auto FindAll(const FNames& Names, FFind Find) {
    std::vector<decltype(Find(Names[0]))> Handles;
    for (const std::string& Name : Names) Handles.push_back(Find(Name));
    return Handles;
}

/// `IsNamed(Find(Name), Name)` must hold.
template <class FFind, class FCheck>
void MeasureFind(const char* Key, const FNames& Names, FFind Find, FCheck IsNamed) {
    Measure(
        Key, Names.size(), [Find, Inputs = Hide(Names.data())](std::size_t Index) { return Find(Inputs[Index]); },
        [&](const auto& Found, std::size_t Index) { return IsNamed(Found, Names[Index]); });
}

/// `Get(Property, Object)` returns the float. There is one property for each of `FloatNames`.
template <class T, class FHandle, class FGet>
void MeasureGet(const char* Key, const std::vector<FHandle>& Properties, FGet Get) {
    T Object;
    Measure(
        Key, Properties.size(),
        [Get, Inputs = Hide(Properties.data()), Target = Hide(&Object)](std::size_t Index) -> float {
            return Get(Inputs[Index], *Target);
        },
        [&](float Value, std::size_t Index) { return Value == Object.*FloatMembers<T>[Index]; });
}

/// `Set(Property, Object, Value)` returns whether it worked.
template <class T, class FHandle, class FSet>
void MeasureSet(const char* Key, const std::vector<FHandle>& Properties, FSet Set) {
    T Object;
    float Value = -1;
    Measure(
        Key, Properties.size(),
        [Set, Inputs = Hide(Properties.data()), Target = Hide(&Object),
         Source = Hide(&Value)](std::size_t Index) -> bool { return Set(Inputs[Index], *Target, *Source); },
        [&](bool bDone, std::size_t Index) {
            // A new value each time, so that a set that did nothing can't pass on an earlier one's work.
            return bDone && Object.*FloatMembers<T>[Index] == Value--;
        });
}

/// `Reduce(Object)` must equal `Expected(Object)`.
template <class T, class FReduce>
void MeasureReduce(const char* Key, FReduce Reduce, double (*Expected)(const T&)) {
    std::array<T, 16> Objects;
    for (std::size_t Index = 0; Index < Objects.size(); ++Index) Objects[Index].Level = Index;
    Measure(
        Key, Objects.size(),
        [Reduce, Inputs = Hide(Objects.data())](std::size_t Index) -> double { return Reduce(Inputs[Index]); },
        [&](double Result, std::size_t Index) { return Result == Expected(Objects[Index]); });
}

/// `Visit(Object)` adds up `Weigh` of every property.
template <class FVisit>
void MeasureVisit(FVisit Visit) {
    MeasureReduce<FHero>("visit", Visit, WeighByHand<FHero>);
}

/// `Sum(Object)` adds up the ints and floats, which it must find at run time.
template <class T, class FSum>
void MeasureSum(const char* Key, FSum Sum) {
    MeasureReduce<T>(Key, Sum, SumByHand<T>);
}

/// `Call(Method, Object, Amount, Scale)` returns the method's result. `Methods` is `MethodNames`, or a handle for each.
template <class T, class FHandle, class FCall>
void MeasureCall(const char* Key, const std::vector<FHandle>& Methods, FCall Call) {
    T Object;
    float Scale = 2.5f;
    Measure(
        Key, Methods.size(),
        [Call, Inputs = Hide(Methods.data()), Target = Hide(&Object), Source = Hide(&Scale)](std::size_t Index) -> int {
            return Call(Inputs[Index], *Target, static_cast<int>(Index), *Source);
        },
        [&](int Result, std::size_t Index) { return Result == (Object.*MethodMembers<T>[Index])(Index, Scale); });
}

/// `Cast(Object)` returns the object if it is in `Hits`, and null if it is in `Misses`.
template <class FBase, class FCast>
void MeasureCasts(const std::vector<FBase*>& Hits, const std::vector<FBase*>& Misses, FCast Cast) {
    const auto Over = [Cast](const std::vector<FBase*>& Objects) {
        return [Cast, Inputs = Hide(Objects.data())](std::size_t Index) { return Cast(Inputs[Index]); };
    };
    Measure("cast-hit", Hits.size(), Over(Hits),
            [&](FBase* Result, std::size_t Index) { return Result == Hits[Index]; });
    Measure("cast-miss", Misses.size(), Over(Misses), [](FBase* Result, std::size_t) { return !Result; });
}

/// `Cast(Object)` casts to `ACastTarget*`, and is given one object of each class.
template <class FBase, class FCast>
void MeasureCasts(FCast Cast) {
    std::vector<std::unique_ptr<ARoot>> Objects;
    std::vector<FBase*> Hits, Misses;
    const auto Add = [&](ARoot* Object, bool bHit) {
        (bHit ? Hits : Misses).push_back(Objects.emplace_back(Object).get());
    };
#define BENCH_CREATE(Name, Base) Add(new Name, std::is_base_of_v<ACastTarget, Name>);
    BENCH_CLASSES(BENCH_CREATE)
    MeasureCasts(Hits, Misses, Cast);
}

/// `ToString(Value)` returns a view or a C string, whichever the library has.
template <class FToString>
void MeasureEnumToString(FToString ToString) {
    Measure(
        "enum-to-string", EnumeratorNames.size(),
        [ToString](std::size_t Index) { return ToString(static_cast<EStatus>(Index)); },
        [](std::string_view Name, std::size_t Index) { return Name == EnumeratorNames[Index]; });
}

inline constexpr EStatus NoStatus = static_cast<EStatus>(-1);

/// `FromString(Name)` returns the value, or `NoStatus`.
template <class FFromString>
void MeasureEnumFromString(FFromString FromString) {
    MeasureFind("enum-from-string", EnumeratorNames, FromString, [](EStatus Value, const std::string& Name) {
        return Value != NoStatus && EnumeratorNames[static_cast<int>(Value)] == Name;
    });
}
