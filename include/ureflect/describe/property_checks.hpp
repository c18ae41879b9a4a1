// The rules for one property: what its type may be, and what its specifiers may name.
#pragma once

#include <ureflect/describe/function.hpp>
#include <ureflect/describe/type_checks.hpp>
#include <ureflect/describe/type_search.hpp>

namespace ureflect::detail {

/// The best that any function of the wanted name does.
enum class EFit : std::uint8_t { Absent, Wrong, Right };

template <ESpecifier Role, class V, bool bStatic, bool bConst, class R, class... P>
constexpr bool FitsRole(TSignatureParts<bStatic, bConst, R, P...> /*Parts*/) {
    constexpr bool bTakesValue = sizeof...(P) == 1 && ((std::is_same_v<P, V> || std::is_same_v<P, const V&>) && ...);
    if (Role == ESpecifier::Getter) return bConst && sizeof...(P) == 0 && std::is_same_v<std::remove_cvref_t<R>, V>;
    return !bStatic && (bTakesValue || (Role == ESpecifier::ReplicatedUsing && sizeof...(P) == 0));
}

template <ESpecifier Role, class V, class Level, int... Index>
constexpr EFit BestFitAmong(std::string_view Name, EFit Best, TIndices<Index...> /*Functions*/) {
    const char* const Texts[] = {"", FAccess::Method<Level, Index>.Text...};
    const bool Fits[] = {false, FitsRole<Role, V>(TSignature<decltype(FAccess::Method<Level, Index>.Pointer)>{})...};
    for (std::size_t I = 1; I <= sizeof...(Index) && Best != EFit::Right; ++I) {
        if (LeadingName(Texts[I]) == Name) Best = Fits[I] ? EFit::Right : EFit::Wrong;
    }
    return Best;
}

template <class T, ESpecifier Role, class V>
constexpr EFit BestFit(std::string_view Name) {
    EFit Best = EFit::Absent;
    ForEachLevel<T>([&]<class Level>(Level*) {
        Best = BestFitAmong<Role, V, Level>(Name, Best, typename TMembers<Level>::Functions{});
    });
    return Best;
}

template <class T, class V, class Subject, ESpecifier Role>
constexpr bool CheckNamedFunction() {
    using On = TSpecifierSubject<Subject, Role>;
    constexpr EFit Fit = BestFit<T, Role, std::remove_cv_t<V>>(Subject::List.View().GetMetaData(FSpecifierKey{Role}));
    UREFLECT_ERROR_IF(Fit == EFit::Absent, On, "names no UFUNCTION of this class; declare it with UFUNCTION")
    UREFLECT_ERROR_IF(
        Fit == EFit::Wrong && Role == ESpecifier::Getter, On,
        "names a function of another shape; make it const, with no parameters, returning the property's type")
    UREFLECT_ERROR_IF(Fit == EFit::Wrong && Role == ESpecifier::Setter, On,
                      "names a function of another shape; give it one parameter of the property's type")
    UREFLECT_ERROR_IF(Fit == EFit::Wrong && Role == ESpecifier::ReplicatedUsing, On,
                      "names a function of another shape; give it no parameter, or one of the property's type")
    return true;
}

template <class T>
constexpr bool HasPropertyNamed(std::string_view Wanted) {
    struct {
        std::string_view Wanted;
        bool bFound;
        constexpr void Add(const char* Name) { bFound = bFound || Wanted == Name; }
    } Finder{Wanted, false};
    ForEachLevel<T>([&]<class Level>(Level*) { AddNames<Level>(Finder, typename TMembers<Level>::Properties{}); });
    return Finder.bFound;
}

/// True for an expression, which is left to whatever shows the property, and for the name of a property of `T`.
template <class T>
constexpr bool IsKnownCondition(std::string_view Condition) {
    if (Condition.starts_with('!')) Condition.remove_prefix(1);
    return LeadingName(Condition.data()) != Condition || Condition == "true" || Condition == "false" ||
           HasPropertyNamed<T>(Condition);
}

template <class T>
constexpr bool HasFormerNameInUse(FSpecifiers List) {
    for (const FSpecifier& Entry : List) {
        if (Entry.Id == ESpecifier::FormerName && HasPropertyNamed<T>(Entry.GetText())) return true;
    }
    return false;
}

template <class T, class V, class On>
constexpr bool CheckPropertySpecifiers() {
    static_assert(CheckSpecifiers<On, OnProperty>());
    constexpr FSpecifiers List = On::List.View();
    if constexpr (List.Has(spec::Getter)) static_assert(CheckNamedFunction<T, V, On, ESpecifier::Getter>());
    if constexpr (List.Has(spec::Setter)) static_assert(CheckNamedFunction<T, V, On, ESpecifier::Setter>());
    if constexpr (List.Has(spec::ReplicatedUsing))
        static_assert(CheckNamedFunction<T, V, On, ESpecifier::ReplicatedUsing>());
    if constexpr (List.Has(spec::EditCondition)) {
        UREFLECT_ERROR_IF(!IsKnownCondition<T>(List.GetMetaData(spec::EditCondition)), On,
                          "EditCondition names no UPROPERTY of this class; correct the name")
    }
    if constexpr (List.Has(spec::FormerName)) {
        UREFLECT_ERROR_IF(
            HasFormerNameInUse<T>(List), On,
            "has a FormerName that a property has now, so saved data would be ambiguous; use a Version and a Migrate")
    }
    if constexpr (List.Has(spec::BlueprintAssignable)) {
        UREFLECT_ERROR_IF(KindOf<V> != ETypeKind::MulticastDelegate, On,
                          "BlueprintAssignable is for a TMulticastDelegate; remove it")
    }
    if constexpr (KindOf<V> == ETypeKind::Bool || IsBetween(KindOf<V>, ETypeKind::String, ETypeKind::Name)) {
        UREFLECT_ERROR_IF(List.Has(spec::ClampMin) || List.Has(spec::ClampMax), On,
                          "ClampMin or ClampMax is for numbers; remove it")
    }
    if constexpr (List.Has(spec::Config)) {
        UREFLECT_ERROR_IF(KindOf<V> == ETypeKind::Opaque && !CopyAssignable<V>, On,
                          "Config needs a value that can be copied; remove it")
    }
    if constexpr (List.Has(spec::Instanced)) {
        UREFLECT_ERROR_IF((!Finds<FIsObjectPointer, V>), On, "Instanced is for object pointers; remove it")
    }
    return true;
}

template <class T, int Index>
constexpr bool CheckProperty() {
    using On = TPropertySubject<T, Index>;
    using V = typename decltype(FAccess::Field<T, Index>)::Type;
    UREFLECT_ERROR_IF(std::is_reference_v<V>, On, "is a reference, which can't be set or saved; use a pointer")
    if constexpr (std::is_same_v<decltype(On::List), const FNoSpecifiers>) {
        return true;
    } else {
        return CheckPropertySpecifiers<T, V, On>();
    }
}

/// Whether the specifiers are right, and none of them says anything about the type or names another member.
constexpr bool AreRoutine(const FSpecifierFlags& Seen, FSpecifiers List, ETypeKind Kind) {
    using enum ESpecifier;
    constexpr std::uint64_t Probing = BitOf(Getter) | BitOf(Setter) | BitOf(ReplicatedUsing) | BitOf(EditCondition) |
                                      BitOf(FormerName) | BitOf(BlueprintAssignable) | BitOf(Instanced);
    const std::uint64_t Doubtful =
        IsNumber(Kind) ? Probing : Probing | BitOf(ClampMin) | BitOf(ClampMax) | BitOf(Config);
    return (Seen.Flags & Doubtful) == 0 && FindMisuse(Seen, List, OnProperty).Kind == EMisuse::None;
}

constexpr bool IsRoutine(...) { return false; }

template <class V>
constexpr bool IsRoutine(const TPlacedField<V, FNoSpecifiers>& /*Field*/) {
    return true;
}

template <class V, std::size_t Count>
constexpr bool IsRoutine(const TPlacedField<V, TSpecifierList<Count, FNoAttributes>>& Field) {
    return AreRoutine(Field.List, Field.List.View(), KindOf<V>);
}

/// A concept, so that the checks aren't instantiated where they have nothing to find.
template <class T, int Index>
concept KeepsPropertyRules = IsRoutine(FAccess::Field<T, Index>) || CheckProperty<T, Index>();

/// What keeps a type from the run-time tables. Asked at the end of the file, when every type that will be is complete.
enum class EDefect : std::uint8_t { HidesPointer, ForgotBody, Incomplete, PointsAtStruct };

template <class T>
concept WrapsStruct =
    Complete<typename T::Z_Target> && THost<std::remove_cv_t<typename T::Z_Target>>::Z_Place == OnStruct;

template <EDefect Defect>
struct THasDefect {
    template <class T>
    static constexpr EVerdict Judge() {
        if constexpr (!Complete<T>) {
            return Defect == EDefect::Incomplete ? EVerdict::Yes : EVerdict::No;
        } else if constexpr (Defect == EDefect::ForgotBody && ForgotBody<std::remove_cv_t<std::remove_pointer_t<T>>>) {
            return EVerdict::Yes;
        } else if constexpr (Defect == EDefect::PointsAtStruct && WrapsStruct<T>) {
            return EVerdict::Yes;
        } else if constexpr (Defect == EDefect::HidesPointer && KindOf<T> == ETypeKind::Opaque) {
            return std::is_class_v<T> && !requires {
                typename T::element_type;
            } && Finds<FIsObjectPointer, T> ? EVerdict::Yes : EVerdict::No;
        } else {
            return HasElements(KindOf<T>) ? EVerdict::LookInside : EVerdict::No;
        }
    }
};

template <class V>
concept Sound = Plain<V> || (!std::is_reference_v<V> && !Finds<THasDefect<EDefect::HidesPointer>, V> &&
                             !Finds<THasDefect<EDefect::ForgotBody>, V> && !Finds<THasDefect<EDefect::Incomplete>, V> &&
                             !Finds<THasDefect<EDefect::PointsAtStruct>, V>);

template <class V, class On>
constexpr bool ReportDefect() {
    UREFLECT_ERROR_IF((Finds<THasDefect<EDefect::HidesPointer>, V>), On,
                      "keeps an object pointer in a template that the collector can't see into; use a supported "
                      "container, or specialize ureflect::TTypeTraits")
    UREFLECT_ERROR_IF((Finds<THasDefect<EDefect::ForgotBody>, V>), On,
                      "has a type that derives from a reflected one but has no body macro; start that type with "
                      "GENERATED_BODY or GENERATED_USTRUCT_BODY")
    UREFLECT_ERROR_IF((Finds<THasDefect<EDefect::Incomplete>, V>), On,
                      "holds a type that is only declared in this file; include the header that defines it")
    UREFLECT_ERROR_IF((Finds<THasDefect<EDefect::PointsAtStruct>, V>), On,
                      "has an object pointer whose target is a struct, not a class; hold it by value")
    return true;
}

} // namespace ureflect::detail
