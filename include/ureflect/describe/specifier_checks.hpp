// The rules that a list of specifiers must keep, whatever it stands on.
#pragma once

#include <bit>

#include <ureflect/describe/compile_error.hpp>
#include <ureflect/describe/specifier_list.hpp>

namespace ureflect::detail {

enum class EMisuse : std::uint8_t {
    None,
    Stray,
    NeedsEvent,
    Misplaced,
    Repeated,
    TakesNothing,
    TakesText,
    TakesNumber,
    TakesSwitch,
    TakesCondition,
    Conflict,
    NeedsReplicated,
    NeedsRemote,
    EmptyRange
};

struct FMisuse {
    EMisuse Kind = EMisuse::None;
    ESpecifier Id = ESpecifier::Meta;
};

constexpr std::uint64_t BitsOf(ESpecifier First, ESpecifier Last) { return BitOf(Last) * 2 - BitOf(First); }
constexpr ESpecifier FirstOf(std::uint64_t Bits) { return static_cast<ESpecifier>(std::countr_zero(Bits)); }

constexpr EMisuse CheckValue(ESpecifier Id, FSpecifier::EValue Given, std::string_view Word, EPlace Place) {
    using enum FSpecifier::EValue;
    ETakes Takes = RuleOf(Id).Takes;
    if (Takes == ETakes::TextOnTypes) Takes = Place == OnProperty ? ETakes::Nothing : ETakes::Text;
    switch (Takes) {
    case ETakes::Nothing: return Given == Nothing ? EMisuse::None : EMisuse::TakesNothing;
    case ETakes::Number: return Given == Number ? EMisuse::None : EMisuse::TakesNumber;
    case ETakes::Condition: return Given == Condition ? EMisuse::None : EMisuse::TakesCondition;
    case ETakes::Switch:
        return Word == "true" || Word == "True" || Word == "false" || Word == "False" ? EMisuse::None
                                                                                      : EMisuse::TakesSwitch;
    default: return Given == Text ? EMisuse::None : EMisuse::TakesText;
    }
}

constexpr FMisuse CheckCombination(FSpecifiers List) {
    using enum ESpecifier;
    const std::uint64_t Written = List.GetFlags();
    const std::uint64_t Exclusive[] = {
        BitsOf(EditAnywhere, VisibleInstanceOnly), BitsOf(BlueprintReadOnly, BlueprintReadWrite),
        BitsOf(BlueprintNativeEvent, NetMulticast), BitsOf(Reliable, Unreliable), BitOf(Transient) | BitOf(SaveGame)};
    for (const std::uint64_t Group : Exclusive) {
        const std::uint64_t Later = Written & Group & ((Written & Group) - 1);
        if (Later != 0) return {EMisuse::Conflict, FirstOf(Later)};
    }
    if (List.Has({Condition}) && !List.Has({Replicated})) return {EMisuse::NeedsReplicated, Condition};
    const std::uint64_t Remote = Written & BitsOf(Reliable, WithValidation);
    if (Remote != 0 && (Written & BitsOf(Server, NetMulticast)) == 0) return {EMisuse::NeedsRemote, FirstOf(Remote)};
    for (const FSpecifier& Low : List) {
        if (Low.Id != ClampMin && Low.Id != UIMin) continue;
        for (const FSpecifier& High : List) {
            if (BitOf(High.Id) == BitOf(Low.Id) * 2 && High.Number < Low.Number) return {EMisuse::EmptyRange, Low.Id};
        }
    }
    return {};
}

constexpr FMisuse FindMisuse(const FSpecifierFlags& Seen, FSpecifiers List, EPlace Place) {
    if (Seen.bStray) return {EMisuse::Stray};
    for (std::uint64_t Rest = Seen.Flags; Rest != 0; Rest &= Rest - 1) {
        const ESpecifier Id = FirstOf(Rest);
        const FSpecifierRule& Rule = RuleOf(Id);
        if ((Rule.Places & Place) == 0) {
            return {Rule.Places == OnEvent && Place == OnFunction ? EMisuse::NeedsEvent : EMisuse::Misplaced, Id};
        }
        if ((Seen.Repeated & BitOf(Id)) != 0 && Rule.Takes != ETakes::Texts) return {EMisuse::Repeated, Id};
        if ((Seen.Bare & BitOf(Id)) == 0) continue;
        const EMisuse Kind = CheckValue(Id, FSpecifier::EValue::Nothing, "true", Place);
        if (Kind != EMisuse::None) return {Kind, Id};
    }
    for (const FSpecifier& Entry : List) {
        const EMisuse Kind = CheckValue(Entry.Id, Entry.Given, Entry.GetText(), Place);
        if (Kind != EMisuse::None) return {Kind, Entry.Id};
    }
    return CheckCombination(List);
}

template <class Member, ESpecifier Id>
struct TSpecifierOn;

/// Narrows an error about `Subject` to one of its specifiers.
template <class Subject, ESpecifier Id>
struct TSpecifierSubject {
    using Label = TSpecifierOn<typename Subject::Label, Id>;
    static constexpr FCulprit Culprit() { return {Subject::Culprit().Macro, Subject::Culprit().Name, RuleOf(Id).Name}; }
};

template <class Subject, EMisuse Kind, ESpecifier Id>
constexpr bool ReportMisuse() {
    using On = TSpecifierSubject<Subject, Id>;
    using enum EMisuse;
    UREFLECT_ERROR_IF(Kind == Stray, Subject,
                      "a bare text or number is no specifier; give it a key, as in Category = ...")
    UREFLECT_ERROR_IF(Kind == NeedsEvent, On,
                      "is for events; write UEVENT(Result, Name, (Parameters), Kind, ...) in place of UFUNCTION")
    UREFLECT_ERROR_IF(Kind == Misplaced, On, "does not apply to this kind of declaration; remove it")
    UREFLECT_ERROR_IF(Kind == Repeated, On, "is written twice; remove one")
    UREFLECT_ERROR_IF(Kind == TakesNothing, On, "takes no value here; write it alone")
    UREFLECT_ERROR_IF(Kind == TakesText, On, "needs a value; add = and a quoted text")
    UREFLECT_ERROR_IF(Kind == TakesNumber, On, "needs a value; add = and a number")
    UREFLECT_ERROR_IF(Kind == TakesSwitch, On, "is true or false; write it alone, or give it one of those")
    UREFLECT_ERROR_IF(Kind == TakesCondition, On,
                      "needs a value; add = COND_OwnerOnly, COND_SkipOwner or COND_InitialOnly")
    UREFLECT_ERROR_IF(Kind == Conflict, On, "contradicts another specifier in the list; keep one of them")
    UREFLECT_ERROR_IF(Kind == NeedsReplicated, On, "is for replicated properties; add Replicated")
    UREFLECT_ERROR_IF(Kind == NeedsRemote, On, "is for Server, Client and NetMulticast events; remove it")
    UREFLECT_ERROR_IF(Kind == EmptyRange, On, "is above its maximum; swap the two")
    return true;
}

template <class Subject, EPlace Place>
constexpr bool CheckSpecifiers() {
    if constexpr (std::is_base_of_v<FSpecifierFlags, std::remove_const_t<decltype(Subject::List)>>) {
        constexpr FMisuse Misuse = FindMisuse(Subject::List, Subject::List.View(), Place);
        if constexpr (Misuse.Kind != EMisuse::None) return ReportMisuse<Subject, Misuse.Kind, Misuse.Id>();
    }
    return true;
}

} // namespace ureflect::detail
