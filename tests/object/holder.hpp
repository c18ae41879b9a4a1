// An object with a pointer in every kind of place.
#pragma once

#include <functional>
#include <queue>

#include "support/every_kind.hpp"

class UHolder;

struct FLinks {
    GENERATED_USTRUCT_BODY(FLinks)
    UPROPERTY(int, Unrelated) = 0;
    UPROPERTY(TObjectPtr<UHolder>, Target);
    UPROPERTY(std::vector<FLinks>, Nested);
};

/// Stored as the pointer in it.
struct FHandle {
    UObject* Object = nullptr;
};

template <>
struct ureflect::TTypeTraits<FHandle> {
    using StoredAs = UObject*;
    static UObject* ToStored(const FHandle& Handle) { return Handle.Object; }
    static FHandle FromStored(UObject* Object) { return {Object}; }
};

class UHolder : public UObject, public IDamageable {
    GENERATED_BODY(UHolder, UObject, IDamageable)

public:
    UPROPERTY(UHolder*, Raw) = nullptr;
    UPROPERTY(TScriptInterface<IDamageable>, Interface);
    UPROPERTY(const UObject* [2], Array) {};
    UPROPERTY(FLinks, Struct);
    UPROPERTY(std::vector<UHolder*>, Vector);
    UPROPERTY(std::list<std::optional<UHolder*>>, List);
    UPROPERTY(std::unordered_set<UHolder*>, Set);
    UPROPERTY((std::map<UHolder*, UHolder*>), Map);
    UPROPERTY((std::variant<int, std::pair<int, UHolder*>>), Variant);
    UPROPERTY(std::unique_ptr<FLinks>, Unique);
    UPROPERTY(std::shared_ptr<FLinks>, Shared);
    UPROPERTY(TPile<UHolder*>, Pile);
    UPROPERTY(FHandle, Stored);
    UPROPERTY(FValue, Any);
    UPROPERTY(TWeakObjectPtr<UHolder>, Weak);
    UHolder* Reported = nullptr;
    std::function<void()> WhenDying;

    void AddReferencedObjects(FReferenceCollector& Collector) override { Collector.AddReferencedObject(Reported); }
    void BeginDestroy() override {
        if (WhenDying) WhenDying();
    }
};

struct FPlace {
    const char* Path;
    void (*Set)(UHolder& Holder, UHolder* Target);
};

/// Each strong place but the map, with the path that leads there.
inline constexpr FPlace Places[] = {
    {"Raw", [](UHolder& Holder, UHolder* Target) { Holder.Raw = Target; }},
    {"Interface", [](UHolder& Holder, UHolder* Target) { Holder.Interface = Target; }},
    {"Array[1]", [](UHolder& Holder, UHolder* Target) { Holder.Array[1] = Target; }},
    {"Struct.Nested[0].Target", [](UHolder& Holder, UHolder* Target) { Holder.Struct.Nested = {{0, Target, {}}}; }},
    {"Vector[1]", [](UHolder& Holder, UHolder* Target) { Holder.Vector = {nullptr, Target}; }},
    {"List[0]", [](UHolder& Holder, UHolder* Target) { Holder.List = {Target}; }},
    {"Set[", [](UHolder& Holder, UHolder* Target) { Holder.Set = {Target}; }},
    {"Variant[1]", [](UHolder& Holder, UHolder* Target) { Holder.Variant = std::pair(1, Target); }},
    {"Unique.Target",
     [](UHolder& Holder, UHolder* Target) { Holder.Unique = std::make_unique<FLinks>(FLinks{0, Target, {}}); }},
    {"Shared.Target",
     [](UHolder& Holder, UHolder* Target) { Holder.Shared = std::make_shared<FLinks>(FLinks{0, Target, {}}); }},
    {"Pile[0]", [](UHolder& Holder, UHolder* Target) { Holder.Pile = {{Target}}; }},
    {"Stored", [](UHolder& Holder, UHolder* Target) { Holder.Stored = {Target}; }},
    {"Any[0]", [](UHolder& Holder, UHolder* Target) { Holder.Any = FValue(std::vector<UHolder*>{Target}); }},
    {"(AddReferencedObjects)", [](UHolder& Holder, UHolder* Target) { Holder.Reported = Target; }},
};

/// Whether the holder's text mentions the name, which it does for every pointer to that object.
inline bool Mentions(const UHolder& Holder, std::string_view Name) {
    return ToString(FValueRef(Holder)).find(Name) != std::string::npos ||
           (Holder.Reported != nullptr && Holder.Reported->GetName() == Name);
}
