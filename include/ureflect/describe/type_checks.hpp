// The rules for a type as a whole: its list of bases, its specifiers, and its properties' names.
#pragma once

#include <ureflect/describe/members.hpp>
#include <ureflect/describe/parameter_text.hpp>
#include <ureflect/describe/specifier_checks.hpp>

namespace ureflect::detail {

template <class Base, class... Listed>
auto IsCovered(TList<Listed...>) -> std::bool_constant<(std::is_base_of_v<Base, Listed> || ...)>;

template <class Base, class T>
concept Lists = HasOwnBody<T> && decltype(IsCovered<Base>(typename T::Z_Body::Bases{}))::value;

/// Each body macro declares a hidden friend that returns this, so a call with a `T*` hears from every reflected base
/// that `T` has not listed.
template <class Base, class T>
    requires(!std::is_same_v<Base, T> && std::is_base_of_v<Base, T> && !Lists<Base, T>)
using TIfUnlisted = Base*;

void Z_UnlistedBase(...);

template <class T>
concept HasUnlistedBase = !requires(T* Object) {
    { Z_UnlistedBase(Object) } -> std::same_as<void>;
};

/// Derives from a reflected type, but has no body macro of its own.
template <class T>
concept ForgotBody = std::is_class_v<T> && !Reflected<T> && requires { sizeof(T); } && HasUnlistedBase<T>;

/// The first thing that any public template asks of a type, so that the first error says what to do.
template <class T>
constexpr bool RequireReflected() {
    if constexpr (!Reflected<T>) {
        using On = TTypeSubject<T>;
        UREFLECT_ERROR_IF(!requires { sizeof(T); }, On, "is only declared here; include the header that defines it")
        UREFLECT_ERROR_IF(std::is_pointer_v<T>, On, "is a pointer; name the type without *, or pass *Pointer")
        UREFLECT_ERROR_IF(ForgotBody<T>, On,
                          "derives from a reflected type but has no body macro; start it with GENERATED_BODY(Name, "
                          "Super) or GENERATED_USTRUCT_BODY(Name, Bases...)")
        UREFLECT_ERROR_IF(
            true, On,
            "is not reflected; start it with GENERATED_BODY(Name, Super) or GENERATED_USTRUCT_BODY(Name), "
            "or list its members in UREFLECT_STRUCT")
    }
    return Reflected<T>;
}

template <class T, class Other>
struct TPairSubject {
    using Label = TList<T, Other>;
    static constexpr FCulprit Culprit() { return {"type", CompilerName<T>, CompilerName<Other>}; }
};

template <class T, class Base>
constexpr bool CheckBase() {
    using On = TPairSubject<T, Base>;
    constexpr bool bDerives = std::is_base_of_v<Base, T> && !std::is_same_v<Base, T>;
    UREFLECT_ERROR_IF(!bDerives, On, "is listed in the body macro but is not a base; list the direct reflected bases")
    if constexpr (bDerives && Reflected<Base>) {
        constexpr int Own = T::Z_Place;
        constexpr int Inherited = THost<Base>::Z_Place;
        constexpr bool bSuper = std::is_same_v<Base, typename T::Super>;
        UREFLECT_ERROR_IF(Own != OnClass && Inherited == OnClass, On, "is an object class; use GENERATED_BODY")
        UREFLECT_ERROR_IF(Own == OnInterface && Inherited == OnStruct, On,
                          "is a struct, and an interface derives only from interfaces; use GENERATED_USTRUCT_BODY")
        UREFLECT_ERROR_IF(Own == OnClass && bSuper != (Inherited == OnClass), On,
                          "is out of place; GENERATED_BODY takes one object class as Super, and then the interfaces")
    }
    UREFLECT_ERROR_IF(bDerives && !Reflected<Base>, On,
                      "is listed in the body macro but is not reflected; give it a body macro, or leave it out")
    return bDerives && Reflected<Base>;
}

template <class T, class Ancestor, class... Above>
constexpr bool CheckAncestor(TList<Above...> /*Bases*/) {
    using On = TPairSubject<T, Ancestor>;
    constexpr bool bReachable = requires(T* Object, Ancestor* Base) { Base = Object; };
    UREFLECT_ERROR_IF(!bReachable, On, "is a private base, or is inherited twice; inherit it publicly, and once")
    UREFLECT_ERROR_IF((bReachable && !requires(Ancestor* Base) { static_cast<T*>(Base); }), On,
                      "is a virtual base, which reflection can't place; inherit it once, without virtual")
    return (CheckAncestor<T, Above>(typename TMembers<Above>::Bases{}) && ...);
}

/// Names seen so far, hashed, so that checking a class of any size takes time in proportion.
template <std::size_t Capacity>
struct TNameSet {
    const char* Names[Capacity * 2 + 1]{};
    const char* Repeated = nullptr;

    constexpr void Add(const char* Name) {
        std::size_t Slot = 0;
        for (const char* Letter = Name; *Letter != '\0'; ++Letter)
            Slot = Slot * 131 + static_cast<unsigned char>(*Letter);
        for (Slot %= Capacity * 2 + 1; Names[Slot] != nullptr; Slot = (Slot + 1) % (Capacity * 2 + 1)) {
            if (Names[Slot][0] == Name[0] && std::string_view(Names[Slot]) == Name) Repeated = Name;
        }
        Names[Slot] = Name;
    }
};

template <class T>
constexpr std::size_t CountProperties() {
    std::size_t Count = 0;
    ForEachLevel<T>([&]<class Level>(Level*) { Count += TMembers<Level>::Properties::size(); });
    return Count;
}

template <class T, int... Index>
constexpr void AddNames(auto& Set, TIndices<Index...> /*Properties*/) {
    for (const char* Name : {static_cast<const char*>(nullptr), FAccess::Field<T, Index>.Name...}) {
        if (Name != nullptr) Set.Add(Name);
    }
}

template <class T, int Index>
struct TPropertySubject {
    using Label = typename decltype(FAccess::Entry<THost<T>, Index>)::Label;
    static constexpr auto List = FAccess::Field<T, Index>.List;
    static constexpr FCulprit Culprit() { return {"UPROPERTY", FAccess::Field<T, Index>.Name}; }
};

template <class T>
constexpr const char* FindRepeatedName() {
    TNameSet<CountProperties<T>()> Set;
    ForEachLevel<T>([&]<class Level>(Level*) { AddNames<Level>(Set, typename TMembers<Level>::Properties{}); });
    return Set.Repeated;
}

template <class T, class On>
constexpr bool ReportIfRepeated() {
    UREFLECT_ERROR_IF(IsForeign<T> && On::Culprit().Name == FindRepeatedName<T>(), On, "is listed twice; remove one")
    UREFLECT_ERROR_IF(On::Culprit().Name == FindRepeatedName<T>(), On,
                      "has the name of an inherited property, and saved data couldn't tell them apart; rename one")
    return true;
}

template <class T, class Level, int... Index>
constexpr void ReportRepeatedName(TIndices<Index...> /*Properties*/) {
    [[maybe_unused]] constexpr bool Reports[] = {true, ReportIfRepeated<T, TPropertySubject<Level, Index>>()...};
}

template <class Base>
concept HasInheritedProperties = Reflected<Base> && CountProperties<Base>() != 0;

template <class T, class... Base>
constexpr bool CheckBases(TList<Base...> /*Listed*/) {
    if constexpr ((CheckBase<T, Base>() && ...) && HasOwnBody<T>) {
        if constexpr (requires(T* Object) { *Z_UnlistedBase(Object); }) {
            using On = TPairSubject<T, std::remove_pointer_t<decltype(Z_UnlistedBase(static_cast<T*>(nullptr)))>>;
            UREFLECT_ERROR_IF(true, On,
                              "is a reflected base that the body macro leaves out; list it after the type's name")
        } else {
            UREFLECT_ERROR_IF(HasUnlistedBase<T>, TTypeSubject<T>,
                              "has reflected bases that the body macro leaves out; list them after the type's name")
        }
        static_assert((CheckAncestor<T, Base>(typename TMembers<Base>::Bases{}) && ...));
    }
    if constexpr ((Reflected<Base> && ...) && (IsForeign<T> || (HasInheritedProperties<Base> || ...))) {
        if constexpr (FindRepeatedName<T>() != nullptr) {
            ForEachLevel<T>(
                []<class Level>(Level*) { ReportRepeatedName<T, Level>(typename TMembers<Level>::Properties{}); });
        }
    }
    return true;
}

template <class T>
struct TSpecifiedType : TTypeSubject<T> {
    static constexpr auto List = FAccess::TypeSpecifiers<T>;
};

template <class T, int First, int... Rest>
constexpr bool ReportInterfaceProperty(TIndices<First, Rest...> /*Properties*/) {
    using On = TPropertySubject<T, First>;
    UREFLECT_ERROR_IF(T::Z_Place == OnInterface, On, "is in an interface; move it to the classes that implement it")
    return true;
}

template <class T>
constexpr bool CheckType() {
    if constexpr (RequireReflected<T>()) {
        if constexpr (THost<T>::Z_Place == OnInterface && TMembers<T>::Properties::size() != 0)
            static_assert(ReportInterfaceProperty<T>(typename TMembers<T>::Properties{}));
        static_assert(CheckBases<T>(typename TMembers<T>::Bases{}));
        if constexpr (!std::is_same_v<decltype(FAccess::TypeSpecifiers<T>), const FNoSpecifiers>) {
            static_assert(CheckSpecifiers<TSpecifiedType<T>, static_cast<EPlace>(THost<T>::Z_Place)>());
        }
    }
    return true;
}

/// Holds for a type that keeps every rule, and is a compile error that says why for any other.
template <class T>
concept Checked = CheckType<std::remove_cvref_t<T>>() && Reflected<T>;

} // namespace ureflect::detail
