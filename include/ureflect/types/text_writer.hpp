// Writes a value whose type is known only at run time, in the text that ToString gives.
#pragma once

#include <ureflect/types/enum_type.hpp>
#include <ureflect/types/value_compare.hpp>

namespace ureflect {

/// How deep values may nest in a text, and how many steps a path may have.
inline constexpr std::size_t MaxTextDepth = 256;

namespace detail {

UREFLECT_LAZY
UREFLECT_COLD FFailure TooDeep() {
    return Fail(EError::LimitExceeded, {"it nests more than ", MaxTextDepth, " levels deep"});
}

UREFLECT_LAZY
class TTextWriter {
public:
    /// With `bInStrict`, whatever couldn't be read back is an error, and otherwise it is marked in the text.
    TTextWriter(std::string& InOut, bool bInStrict, const FTrail* InTrail = nullptr)
        : Out(InOut), bStrict(bInStrict), Trail(InTrail) {}

    /// A string that stands alone has no quotes.
    TResult<void> WriteAlone(const FValueRef& Item) {
        if (Item.GetKind() == ETypeKind::Stored) return WriteAlone(Item.ToStored()->Ref());
        if (std::string_view Text;
            IsBetween(Item.GetKind(), ETypeKind::String, ETypeKind::Name) && ReadText(Item, Text)) {
            Out += Text;
            return {};
        }
        return Write(Item);
    }

    UREFLECT_NOINLINE TResult<void> Write(const FValueRef& Item) {
        if (Depth == MaxTextDepth) return bStrict ? TResult<void>(TooDeep()) : Unwritable(Item, "...");
        ++Depth;
        TResult<void> Done = WriteLeaf(Item) ? TResult<void>() : WriteComposite(Item);
        --Depth;
        return Done;
    }

private:
    bool WriteLeaf(const FValueRef& Item) {
        using enum ETypeKind;
        const ETypeKind Kind = Item.GetKind();
        const FNumber Number = IsBetween(Kind, Bool, Enum) ? Item.Z_Number() : FNumber{};
        if (Kind == Bool) Out += Number.Bits != 0 ? "true" : "false";
        if (IsInteger(Kind)) AppendInteger(Out, Number.Bits, IsSigned(Kind));
        if (Kind == Float) AppendReal(Out, static_cast<float>(Number.Real));
        if (Kind == Double) AppendReal(Out, Number.Real);
        if (Kind == Enum) Out += Item.GetType()->AsEnum()->ValueToString(static_cast<std::int64_t>(Number.Bits));
        if (std::string_view Text; IsBetween(Kind, String, Name) && ReadText(Item, Text)) AppendQuoted(Out, Text);
        if (Kind == Void) Out += "null";
        if (!IsBetween(Kind, ObjectPtr, ClassPtr)) return Kind <= Name;

        std::string Path;
        if (Kind == SoftObjectPtr) Path = *static_cast<const std::string*>(Item.GetAddress());
        if (const auto* Class = Kind == ClassPtr ? LoadAs<const UStruct*>(Item.GetAddress()) : nullptr)
            Path += Class->GetName();
        if (const UObjectBase* Target = Kind < SoftObjectPtr ? Item.Z_Object() : nullptr)
            Item.GetType()->Z_Pointer().Objects->AppendPath(Path, *Target);
        Path.empty() ? static_cast<void>(Out += "null") : AppendQuoted(Out, Path);
        return true;
    }

    TResult<void> WriteComposite(const FValueRef& Item) {
        using enum ETypeKind;
        const ETypeKind Kind = Item.GetKind();
        if (HasProperties(Kind)) return WriteProperties(Item);
        if (Kind == Stored) return Write(Item.ToStored()->Ref());
        if (HoldsOne(Kind)) return WriteHeld(Item);
        if (HasElements(Kind)) return WriteElements(Item);
        if (std::string_view Text;
            !bStrict && Item.GetType()->Z_Table().Literal == ELiteral::View && ReadText(Item, Text)) {
            return AppendQuoted(Out, Text), TResult<void>();
        }
        return Unwritable(Item, IsDelegate(Kind) ? "<delegate>" : "<opaque>");
    }

    TResult<void> WriteProperties(const FValueRef& Item) {
        const char* Separator = "";
        Out += '(';
        for (const FProperty& Property : Item.GetType()->AsStruct()->Properties()) {
            if (bStrict && IsDelegate(Property.GetType().GetKind())) continue;
            AppendParts(Out, {Separator, Property.GetName(), "="});
            Separator = ", ";
            const TResult<void> Done = Write(Property.Z_In(Item));
            if (!Done)
                return Done.Error().Code == EError::LimitExceeded ? Done.PassOn()
                                                                  : Done.PassOn().In({Property.GetName()});
        }
        Out += ')';
        return {};
    }

    TResult<void> WriteElements(const FValueRef& Item) {
        const ETypeKind Kind = Item.GetKind();
        const char* const Brackets = IsKeyed(Kind) ? "{}" : (Kind == ETypeKind::Tuple ? "()" : "[]");
        const bool bListed = Item.GetType()->Z_Container().ForEach != nullptr;
        TBuffer<FEntry> Entries;
        if (bListed) FComparer(true).List(Item, Entries);
        Out += Brackets[0];
        for (std::size_t I = 0, Count = Item.Num(); I < Count; ++I) {
            if (I != 0) Out += ", ";
            if (Kind == ETypeKind::Map) {
                UREFLECT_TRY(Write(Entries[I].Key));
                Out += ": ";
            }
            UREFLECT_TRY(Write(bListed ? Entries[I].Element : *Item.Element(I)));
        }
        Out += Brackets[1];
        return {};
    }

    /// A variant says which alternative it has, as `1(2.5)`. An `FValue`, or a smart pointer to an object, says which
    /// type, as `"float"(2.5)`.
    TResult<void> WriteHeld(const FValueRef& Holder) {
        if (Holder.Num() == 0) return Write({});
        const ETypeKind Kind = Holder.GetKind();
        const FValueRef Held = *Holder.Dereference();
        const FTrail Step{Held.GetAddress(), nullptr, Trail};
        if (Kind == ETypeKind::SharedPtr && FTrail::Holds(Trail, Step.A, nullptr)) return Unwritable(Holder, "<cycle>");
        const bool bTyped = Kind == ETypeKind::Value || IsObjectOrInterface(Held.GetKind());
        const bool bWrapped = Kind == ETypeKind::Value || Kind == ETypeKind::Variant;
        const std::size_t Begin = Out.size();
        if (Kind == ETypeKind::Variant) AppendInteger(Out, static_cast<std::uint64_t>(Holder.GetAlternative()), true);
        if (bTyped && Kind != ETypeKind::Variant) AppendQuoted(Out, Held.GetTypeName());
        if (bWrapped) Out += '(';
        if (Kind == ETypeKind::SharedPtr) Trail = &Step;
        TResult<void> Done = Write(Held);
        Trail = Step.Previous;
        bWrapped ? static_cast<void>(Out += ')') : MarkPresent(Out, Begin);
        return Done;
    }

    TResult<void> Unwritable(const FValueRef& Item, const char* Mark) {
        if (bStrict) return Fail(EError::Unsupported, {Item.GetTypeName(), " has no text form: ", Mark});
        Out += Mark;
        return {};
    }

    std::string& Out;
    bool bStrict;
    const FTrail* Trail;
    std::size_t Depth = 0;
};

using FTextWriter = TTextWriter<>;

template <class T>
struct TRunTime {
    static int Difference(const T& A, const T& B, bool bOrder, const FTrail* Trail) {
        return FComparer(bOrder, Trail).Difference(FValueRef(A), FValueRef(B));
    }
    static std::uint64_t Hash(const T& Value, bool bShared) { return HashValue(FValueRef(Value), bShared); }
    static void Append(std::string& Out, const T& Value, const FTrail* Trail) {
        *FTextWriter(Out, false, Trail).Write(FValueRef(Value));
    }
};

} // namespace detail

/// `ToString` for a value whose type is known only at run time.
UREFLECT_LAZY
std::string ToString(const FValueRef& Value) {
    std::string Text;
    *detail::FTextWriter(Text, false).WriteAlone(Value);
    return Text;
}

/// The text of what it holds.
UREFLECT_LAZY
std::string ToString(const FValue& Value) { return ToString(Value.Ref()); }

} // namespace ureflect
