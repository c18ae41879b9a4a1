// The error of a save or a load, and the path to the value that it is about.
#pragma once

#include <ureflect/archive/options.hpp>
#include <ureflect/archive/shape.hpp>

namespace ureflect::saving {

/// Users' text, cut short if it is long, in quotes.
UREFLECT_COLD inline std::string Quoted(std::string_view Text) {
    std::size_t Kept = std::min<std::size_t>(Text.size(), 80);
    while (Kept != 0 && Kept < Text.size() && (Text[Kept] & 0xC0) == 0x80) --Kept;
    std::string Out;
    AppendQuoted(Out, Text.substr(0, Kept));
    return Kept < Text.size() ? Out + "..." : Out;
}

UREFLECT_COLD inline FFailure TooLarge(const FArchiveOptions& Options) {
    return Fail(EError::LimitExceeded, {"the data is larger than MaxBytes, which is ", Options.MaxBytes});
}

/// Each step of a save or load gives a `bool`. The one that fails records why, and each on the way out adds its place,
/// so success costs nothing. All of these give false.
class FFault {
public:
    explicit FFault(const FArchiveOptions& InOptions) : Options(InOptions) {}

    struct FCause {
        FError Error;
        /// Innermost first.
        std::vector<std::string> Path;
        /// The path has reached a root.
        bool bWhole = false;
        /// Where it is in a text.
        std::optional<std::size_t> Offset;
        /// No `Migrate` can make up for it.
        bool bFinal = false;
    };

    UREFLECT_COLD bool Refuse(EError Code, std::initializer_list<FMessagePart> Message) {
        Cause = std::make_unique<FCause>(FCause{{Code, {}}, {}, false, {}, Code == EError::LimitExceeded});
        AppendParts(Cause->Error.Message, Message);
        return false;
    }

    /// True if the result has a value, and otherwise takes its error.
    bool Check(const FResultBase& Result) {
        return Result.HasValue() || Refuse(Result.Error().Code, {Result.Error().Message});
    }

    UREFLECT_COLD bool InMember(std::string_view Name) { return Step({".", Name}); }
    UREFLECT_COLD bool InElement(std::size_t Index) { return Step({"[", Index, "]"}); }
    UREFLECT_COLD bool InEntry(const FShape& Key, const void* At) {
        const std::string Text = Key.Holds(References) ? "..." : ToString(Key.Ref(At));
        return Step({"[", IsBetween(Key.Kind, ETypeKind::Bool, ETypeKind::Enum) ? Text : Quoted(Text), "]"});
    }
    UREFLECT_COLD bool InRoot(std::string_view Type, std::string_view Name = {}) {
        Step({Type, Name.empty() ? "" : " ", Name.empty() ? "" : Quoted(Name)});
        Cause->bWhole = true;
        return false;
    }
    /// A pointer stands for its class.
    UREFLECT_COLD bool InRoot(const FShape& Root) {
        const bool bPointer = IsBetween(Root.Kind, ETypeKind::ObjectPtr, ETypeKind::StrongObjectPtr) &&
                              Root.Type->GetTargetClass() != nullptr;
        return InRoot((bPointer ? *Root.Type->GetTargetClass() : *Root.Type).GetName());
    }
    UREFLECT_COLD bool InObject(const UObject& Object) {
        return InRoot(Object.GetClass()->GetName(), Object.GetFName().View());
    }

    /// Runs `Inside` one level deeper.
    template <class F>
    UREFLECT_INLINE bool Nest(F Inside) {
        if (Depth >= Options.MaxDepth) [[unlikely]]
            return TooDeep();
        ++Depth;
        const bool bDone = Inside();
        --Depth;
        return bDone;
    }

    /// The error, after its path.
    [[nodiscard]] UREFLECT_COLD FFailure Report() const {
        std::string Path;
        for (std::size_t I = Cause->Path.size(); I-- > 0;) {
            if (I < 12 || I + 12 > Cause->Path.size()) Path += Cause->Path[I];
            if (I == 12 && I + 12 <= Cause->Path.size()) Path += " ... ";
        }
        return Fail(Cause->Error.Code, {Path, Path.empty() ? "" : ": ", Cause->Error.Message});
    }

    const FArchiveOptions& Options;
    std::unique_ptr<FCause> Cause;

protected:
    std::size_t Depth = 0;

    UREFLECT_COLD bool TooDeep() {
        return Refuse(EError::LimitExceeded, {"it nests deeper than MaxDepth, which is ", Options.MaxDepth});
    }

private:
    bool Step(std::initializer_list<FMessagePart> Parts) { // NOLINT(*-member-function-const)
        if (!Cause->bWhole) AppendParts(Cause->Path.emplace_back(), Parts);
        return false;
    }
};

} // namespace ureflect::saving
