// How each saved type is read as one of today's. It is worked out once, and kept for the next file with that schema.
#pragma once

#include <deque>

#include <ureflect/binary/saved_schema.hpp>

namespace ureflect::saving {

struct FPlan;

/// What becomes of one saved field or, for `Copy`, of a run of them.
struct FStep {
    enum class EAction : std::uint8_t { Copy, Bool, String, Field, Skip, Unknown, Repeated };

    EAction Action;
    std::size_t Offset;
    std::size_t Size;
    const FField* Field;
    FPlan* Plan;
    const FSavedPart* Saved;
};

struct FPlan {
    FPlan(const FSavedType& InSaved, const FShape& InShape) : Saved(InSaved), Shape(InShape) {}

    const FSavedType& Saved;
    const FShape& Shape;
    /// The saved bytes are the value.
    bool bBytes = false;
    /// Both are structs; a list is read as a vector.
    bool bStruct = false;
    bool bSequence = false;

    /// For a struct: one for each saved field, and the same with runs joined.
    std::vector<FStep> Steps;
    std::vector<FStep> Quick;
    /// Set if one copy is all that a new struct takes.
    const FStep* OnlyRun = nullptr;
    std::vector<const FField*> Absent;
    /// Unset until the versions are known to be acceptable, and empty if they need no hook.
    std::optional<std::vector<std::uint64_t>> Older;

    /// The plans last used for its first and second element.
    FPlan* Inner[2]{};
    /// Saved enum values, or indices of alternatives, to today's.
    std::unordered_map<std::uint64_t, std::uint64_t> Translated;
};

class FPlanBook {
public:
    FSavedSchema Schema;

    FPlan& For(const FSavedType& Saved, const FShape& Shape) {
        FPlan* const* const Known = Plans.Find(&Saved, &Shape);
        return Known != nullptr ? **Known : Make(Saved, Shape);
    }

    UREFLECT_INLINE FPlan& Inside(FPlan& Outer, std::size_t Slot, const FSavedType& Saved, const FShape& Shape) {
        FPlan*& Last = Outer.Inner[Slot];
        return Last != nullptr && &Last->Saved == &Saved && &Last->Shape == &Shape ? *Last
                                                                                   : *(Last = &For(Saved, Shape));
    }

private:
    /// It goes into structs and arrays only, so it recurses no deeper than today's type nests without a container.
    UREFLECT_COLD FPlan& Make(const FSavedType& Saved, const FShape& Shape) {
        FPlan& Plan = Made.emplace_back(Saved, Shape);
        Plans.Add(&Saved, &Plan, &Shape);
        Plan.bStruct = Saved.IsStruct() && HasProperties(Shape.Kind);
        Plan.bSequence = Saved.Tag == ETag::List && Shape.Kind == ETypeKind::Sequence && Shape.Container->bContiguous &&
                         Shape.Container->Grow != nullptr;
        // An enumerator may have been retired, and its element with it.
        if (Plan.bSequence && Shape.Element().Kind == ETypeKind::Enum)
            Plan.bSequence = For(Saved.Part(), Shape.Element()).bBytes;
        if (Plan.bStruct) MatchFields(Plan);
        if (IsNumber(Shape.Kind)) Plan.bBytes = Saved.Tag == TagOfNumber(Shape.Kind);
        if (Shape.Kind == ETypeKind::Enum && Saved.Tag == ETag::Enum)
            Plan.bBytes = IsSameEnum(Saved, *Shape.Type->AsEnum());
        if (Shape.Kind == ETypeKind::Array && Saved.Tag == ETag::Array)
            Plan.bBytes =
                Shape.bPlain && Saved.Extent == Shape.Container->Extent && For(Saved.Part(), Shape.Element()).bBytes;
        return Plan;
    }

    static bool IsSameEnum(const FSavedType& Saved, const UEnum& Enum) {
        bool bSame = Saved.Part().Tag == TagOfNumber(Enum.GetUnderlyingKind()) && Saved.Part().Tag != ETag::Bool &&
                     Saved.bFlags == Enum.IsFlags();
        for (std::size_t I = 0; bSame && I < Saved.Values.size(); ++I) {
            const FEnumerator* const Today = Enum.FindByName(Saved.Enumerators[I].View());
            bSame = Today != nullptr && static_cast<std::uint64_t>(Today->GetValue()) == Saved.Values[I];
        }
        return bSame;
    }

    UREFLECT_COLD void MatchFields(FPlan& Plan) {
        using enum FStep::EAction;
        const FShape& Shape = Plan.Shape;
        std::vector<bool> Matched(Shape.Fields.size());
        for (const FSavedPart& Saved : Plan.Saved.Parts) {
            const FMatch Match = MatchMember(Shape, Saved.Name);
            FStep& Step =
                Plan.Steps.emplace_back(FStep{Match.bUnknown ? Unknown : Skip, 0, 0, Match.Field, nullptr, &Saved});
            if (Match.Field != nullptr) {
                auto bMatched = Matched[static_cast<std::size_t>(Match.Field - Shape.Fields.data())];
                Step.Action = bMatched ? Repeated : Field;
                Step.Offset = Match.Field->Offset;
                Step.Plan = &For(*Saved.Type, *Match.Field->Shape);
                bMatched = true;
            }
            AddQuick(Plan.Quick, Step);
        }
        for (std::size_t I = 0; I < Matched.size(); ++I) {
            if (!Matched[I]) Plan.Absent.push_back(&Shape.Fields[I]);
        }
        const auto IsSame = [&](const FLevel& Level, const FSavedVersion& Saved) {
            return Level.Version == Saved.Version &&
                   Saved.Type == (Level.Type == Shape.Type ? "" : Level.Type->GetName());
        };
        if (std::equal(Shape.Levels.begin(), Shape.Levels.end(), Plan.Saved.Versions.begin(), Plan.Saved.Versions.end(),
                       IsSame))
            Plan.Older.emplace();
        if (Plan.Older && Plan.Saved.Tag == ETag::Struct && Plan.Quick.size() == 1 && Plan.Quick[0].Action == Copy)
            Plan.OnlyRun = Plan.Quick.data();
        Plan.bBytes = Plan.OnlyRun != nullptr && Plan.OnlyRun->Size == Shape.Size;
    }

    static void AddQuick(std::vector<FStep>& Quick, FStep Step) {
        using enum FStep::EAction;
        if (Step.Action == Field && Step.Field->Bits == nullptr && !Step.Field->Property->IsConst()) {
            const FShape& Shape = *Step.Field->Shape;

            Step.Size = Shape.Size;
            if (Step.Plan->bBytes) Step.Action = Copy;
            if (Shape.Kind == ETypeKind::Bool && Step.Saved->Type->Tag == ETag::Bool) Step.Action = Bool;
            if (Shape.Kind == ETypeKind::String && Step.Saved->Type->Tag == ETag::Text) Step.Action = String;
        }
        if (Step.Action == Copy && !Quick.empty() && Quick.back().Action == Copy &&
            Quick.back().Offset + Quick.back().Size == Step.Offset) {
            Quick.back().Size += Step.Size;
        } else {
            Quick.push_back(Step);
        }
    }

    std::deque<FPlan> Made;
    TPointerMap<FPlan*> Plans;
};

} // namespace ureflect::saving
