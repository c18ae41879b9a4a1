// Saves any value as a tree of records, lists and scalars. JSON is one way to write that tree.
#pragma once

#include <bit>

#include <ureflect/archive/tree_forms.hpp>
#include <ureflect/archive/tree_layout.hpp>

namespace ureflect {

/// What a format implements to be saved to. `Text` and `Key` give false for what the format can't hold. `Number` is
/// given an `std::int64_t`, a `std::uint64_t`, or a finite `float` or `double`. A short list or record reads best on
/// one line.
template <class W>
concept TreeWriter = requires(W& Writer, std::string_view Text, bool bShort) {
    Writer.Null();
    Writer.Bool(true);
    Writer.Number(std::int64_t{}), Writer.Number(std::uint64_t{}), Writer.Number(float{}), Writer.Number(double{});
    { Writer.Text(Text) } -> std::same_as<bool>;
    Writer.BeginList(bShort), Writer.EndList();
    Writer.BeginRecord(bShort), Writer.EndRecord();
    { Writer.Key(Text) } -> std::same_as<bool>;
};

namespace saving {

template <class W>
class TTreeSaver : FTreeLayout {
public:
    TTreeSaver(W& InOut, const FArchiveOptions& InOptions) : FTreeLayout(InOptions), Out(InOut) {}

    TResult<void> Save(const FValueRef& Value) {
        if (!Begin(Value) || !WriteDocument()) return Report();
        return {};
    }

private:
    /// The writer wants to hear how much more a long list will take.
    static constexpr bool bExtrapolates = requires(W& Writer) { Writer.Extrapolate(Writer.Size(), 64); };

    bool WriteDocument() {
        if (!Entries.empty()) Arrange();
        if (!bAnyListed) return WriteRoot();
        Out.BeginRecord(false);
        Name("$value");
        if (!WriteRoot()) return false;
        Name("$objects");
        Out.BeginRecord(false);
        for (std::uint32_t I = 0; I < Entries.size(); ++I) {
            if (Ids[I].empty() || !HasOwnText(I)) continue;
            const FGraphEntry& Entry = Entries[I];
            if (Entry.Form == FGraphEntry::EForm::Object) {
                if (!Key(Ids[I]) || !WriteObject(I, true)) return InObject(Entry.Object());
                continue;
            }
            Name(Ids[I]);
            Out.BeginRecord(false);
            Name("$value");
            if (!WriteNew(*Entry.Shape, static_cast<const char*>(Entry.Address)))
                return InRoot(Entry.Shape->Type->GetName());
            Out.EndRecord();
        }
        Out.EndRecord();
        return Out.EndRecord(), true;
    }

    bool WriteRoot() {
        bGuarded = !bAnyListed;
        return (bRootObject ? WriteObject(0, Root->Kind != ETypeKind::Object) : WriteNew(*Root, RootAt)) ||
               InRoot(*Root);
    }

    UREFLECT_COLD bool Unwritable(std::string_view Letters) {
        return Refuse(EError::Unsupported, {"the format can't hold the text ", Quoted(Letters),
                                            ", which may not be UTF-8; keep bytes in a std::vector"});
    }

    bool Text(std::string_view Letters) { return Out.Text(Letters) || Unwritable(Letters); }
    bool Key(std::string_view Letters) { return Out.Key(Letters) || Unwritable(Letters); }

    /// A key that needs no escapes.
    UREFLECT_INLINE void Name(std::string_view Letters) {
        if constexpr (requires { Out.PlainKey(Letters); }) {
            Out.PlainKey(Letters);
        } else {
            static_cast<void>(Out.Key(Letters));
        }
    }

    template <class Real>
    UREFLECT_INLINE bool WriteReal(Real Value) {
        // By its bits, which -ffast-math can't assume away.
        constexpr std::uint64_t Exponent = 0x7FF0000000000000;
        if ((std::bit_cast<std::uint64_t>(static_cast<double>(Value)) & Exponent) != Exponent) [[likely]]
            return Out.Number(Value), true;
        return WriteEndless(static_cast<double>(Value));
    }

    UREFLECT_COLD bool WriteEndless(double Value) {
        std::string Word;
        return AppendReal(Word, Value), Text(Word);
    }

    /// Of an integer or an enum.
    UREFLECT_NOINLINE void WriteInteger(const FShape& Shape, const char* At) {
        // Not by the kind, whose jump table would be mispredicted.
        const std::uint64_t Bits = Shape.Size >= 4
                                       ? (Shape.Size == 4 ? LoadAs<std::uint32_t>(At) : LoadAs<std::uint64_t>(At))
                                       : (Shape.Size == 2 ? LoadAs<std::uint16_t>(At) : LoadAs<std::uint8_t>(At));
        const std::uint64_t Sign = std::uint64_t{IsSigned(Shape.Type->GetUnderlyingKind()) ? 1U : 0U}
                                   << (Shape.Size * 8 - 1);
        (Bits & Sign) != 0 ? Out.Number(static_cast<std::int64_t>((Bits ^ Sign) - Sign)) : Out.Number(Bits);
    }

    /// For a value that a load would construct.
    bool WriteNew(const FShape& Shape, const char* At) { return Write(Shape, At, DefaultFor(Shape)); }

    UREFLECT_INLINE bool Write(const FShape& Shape, const char* At, const char* Default) {
        if (Shape.Kind == ETypeKind::Float) return WriteReal(LoadAs<float>(At));
        if (IsInteger(Shape.Kind)) return WriteInteger(Shape, At), true;
        if (Shape.Kind == ETypeKind::Struct)
            return Nest([&] { return Out.BeginRecord(false), WriteFields(Shape, At, Default); });
        return WriteOther(Shape, At, Default);
    }

    UREFLECT_NOINLINE bool WriteOther(const FShape& Shape, const char* At, const char* Default) {
        using enum ETypeKind;
        switch (Shape.Kind) {
        case Double: return WriteReal(LoadAs<double>(At));
        case Bool: return Out.Bool(*At != 0), true;
        case Enum: return WriteEnum(Shape, At);
        case String:
        case ETypeKind::Name: return Text(TextAt(Shape.Kind, At));
        case SoftObjectPtr:
        case ClassPtr: return TextAt(Shape.Kind, At).empty() ? (Out.Null(), true) : Text(TextAt(Shape.Kind, At));
        default: break;
        }

        return IsReference(Shape) ? WriteReference(EntryAt(Shape, At))
                                  : Nest([&] { return WriteComposite(Shape, At, Default); });
    }

    bool WriteComposite(const FShape& Shape, const char* At, const char* Default) {
        using enum ETypeKind;
        if (HasProperties(Shape.Kind)) return Out.BeginRecord(false), WriteFields(Shape, At, Default);
        if (Shape.Kind == Stored)
            return WriteNew(Shape.Element(), static_cast<char*>(Shape.Ref(At).ToStored()->Ref().GetAddress()));
        if (IsKeyed(Shape.Kind)) return WriteKeyed(Shape, At);
        if (IsDelegate(Shape.Kind)) return WriteBindings(Shape, At);
        if (HoldsOne(Shape.Kind)) return WriteHeld(Shape, At);
        return WriteElements(Shape, At, Default);
    }

    bool WriteElements(const FShape& Shape, const char* At, const char* Default) {
        bGuarded = false;
        Out.BeginList(std::all_of(Shape.Elements.begin(), Shape.Elements.end(),
                                  [](const FShape* Part) { return Part->Kind <= ETypeKind::Double; }));
        if (Shape.Container->bContiguous && Shape.Element().Kind == ETypeKind::Float) return WriteFloats(Shape, At);
        const char* const Fresh = Shape.bCompound ? nullptr : DefaultFor(Shape.Element());
        [[maybe_unused]] std::size_t Start = 0;
        if constexpr (bExtrapolates) Start = Out.Size();
        const auto WriteOne = [&](const char* Item, std::size_t Index) UREFLECT_INLINE_LAMBDA {
            if constexpr (bExtrapolates) {
                if (Index % 64 == 63 && Index / 64 == Shape.Num(At) / 4096 && Index > 64)
                    Out.Extrapolate(Start, Shape.Num(At) / Index);
            }
            return Write(Shape.Element(Index), Item, Shape.bCompound ? PartOf(Default, At, Item) : Fresh) ||
                   InElement(Index);
        };
        return ForEachElement(Shape, At, WriteOne) && (Out.EndList(), true);
    }

    /// Games have more of these than of anything else.
    bool WriteFloats(const FShape& Shape, const char* At) {
        const std::size_t Count = Shape.Num(At);
        const char* const First = Count != 0 ? Shape.ElementAt(At, 0) : nullptr;
        for (std::size_t I = 0; I < Count; ++I) {
            if (!WriteReal(LoadAs<float>(First + I * sizeof(float)))) return InElement(I);
        }
        return Out.EndList(), true;
    }

    bool WriteEnum(const FShape& Shape, const char* At) {
        const UEnum& Enum = *Shape.Type->AsEnum();
        const auto Value = static_cast<std::int64_t>(LoadNumber(Enum.GetUnderlyingKind(), At).Bits);
        if (const FEnumerator* Named = Enum.FindByValue(Value)) return Text(Named->GetName());
        return Enum.IsFlags() && Value != 0 ? Text(Enum.ValueToString(Value)) : (WriteInteger(Shape, At), true);
    }

    /// Ends the record too.
    bool WriteFields(const FShape& Shape, const char* At, const char* Default) {
        bGuarded = false;
        if (!Shape.Levels.empty()) WriteVersions(Shape);
        for (const FField& Field : Shape.Fields) {
            if (Default != nullptr && IsUnchanged(Field, At, Default)) continue;
            Name(Field.Name);
            const std::uint64_t Bits = Field.Bits != nullptr ? Field.Bits->Read(At + Field.Offset, 0) : 0;
            const char* const Member = Field.Bits != nullptr ? reinterpret_cast<const char*>(&Bits) : At + Field.Offset;
            if (!Write(*Field.Shape, Member, DefaultOfField(Field, Default))) return InMember(Field.Name);
        }
        return Out.EndRecord(), true;
    }

    void WriteVersions(const FShape& Shape) {
        Name("$version");
        if (Shape.Levels.front().Type == Shape.Type) return Out.Number(Shape.Levels.front().Version);
        Out.BeginRecord(true);
        for (const FLevel& Level : Shape.Levels) {
            static_cast<void>(Out.Key(Level.Type == Shape.Type ? "$own" : Level.Type->GetName()));
            Out.Number(Level.Version);
        }
        Out.EndRecord();
    }

    /// Calls `Use(Text)` with the key of a map that is a record.
    template <class F>
    static bool WithKeyText(const FShape& Shape, const char* At, F Use) {
        if (!IsInteger(Shape.Kind))
            return IsText(Shape.Kind) ? Use(TextAt(Shape.Kind, At)) : Use(ToString(Shape.Ref(At)));
        const FNumber Number = LoadNumber(Shape.Kind, At);
        char Digits[24];
        char* const End = Digits + sizeof(Digits);
        return Use({Digits, (Number.IsNegative() ? std::to_chars(Digits, End, static_cast<std::int64_t>(Number.Bits))
                                                 : std::to_chars(Digits, End, Number.Bits))
                                .ptr});
    }

    bool WriteKeyed(const FShape& Shape, const char* At) {
        const FShape& KeyShape = Shape.Element();
        bool bRecord = Shape.Kind == ETypeKind::Map && IsRecord(Shape);
        if (std::exchange(bGuarded, false) && bRecord && IsText(Unstored(KeyShape).Kind)) {
            bRecord = ForEachListed(Shape, At, [&](const char* Own, const char* /*Item*/) {
                return WithKeyText(KeyShape, Own,
                                   [](std::string_view Word) { return Word != "$ref" && Word != "$objects"; });
            });
        }
        bRecord ? Out.BeginRecord(false)
                : Out.BeginList(Shape.Kind == ETypeKind::Set && KeyShape.Kind <= ETypeKind::Double);
        const bool bDone = ForEachEntry(
            Shape, At, [](std::size_t /*Count*/) {},
            [&](const char* Own, const char* Item) {
                if (bRecord)
                    return WithKeyText(KeyShape, Own, [&](std::string_view Word) { return Key(Word); }) &&
                           WriteNew(Shape.Element(1), Item);
                if (Shape.Kind == ETypeKind::Set) return WriteNew(KeyShape, Own);
                Out.BeginList(KeyShape.Kind <= ETypeKind::Name && Shape.Element(1).Kind <= ETypeKind::Name);
                return WriteNew(KeyShape, Own) && WriteNew(Shape.Element(1), Item) && (Out.EndList(), true);
            });
        if (bDone) bRecord ? Out.EndRecord() : Out.EndList();
        return bDone;
    }

    bool WriteHeld(const FShape& Shape, const char* At) {
        FHeld Held;
        if (!Open(Shape, At, Held)) return false;
        if (Held.Shape == nullptr) return Out.Null(), true;
        if (!IsNullable(Shape.Kind)) return WriteTagged(Shape, At, Held);
        if (Shape.Kind == ETypeKind::SharedPtr && SharedEntry(Held) != NoEntry)
            return WriteLink("$ref", Ids[SharedEntry(Held)]);
        const bool bWrapped = MayBeNull(*Held.Shape);
        if (bWrapped) Out.BeginList(true);
        bGuarded = !bWrapped && (bGuarded || Shape.Kind == ETypeKind::SharedPtr);
        if (!WriteNew(*Held.Shape, Held.At)) return false;
        bGuarded = false;
        if (bWrapped) Out.EndList();
        return true;
    }

    /// A variant or `FValue` names the type that it holds.
    bool WriteTagged(const FShape& Shape, const char* At, const FHeld& Held) {
        bGuarded = false;
        Out.BeginRecord(false);
        Name("$type");
        if (!Text(Held.Shape->Type->GetName())) return false;
        if (const std::uint64_t Repeat =
                Shape.Kind == ETypeKind::Variant ? FTypeMatcher::RepeatOf(Shape, Shape.Num(At)) : 0)
            Name("$repeat"), Out.Number(Repeat);
        Name("$value");
        return WriteNew(*Held.Shape, Held.At) && (Out.EndRecord(), true);
    }

    bool WriteBindings(const FShape& Shape, const char* At) {
        Out.BeginList(false);
        for (const FSavedBinding& Binding : SavedBindings(Shape, At)) {
            Out.BeginList(true);
            if (!WriteReference(Binding.Entry) || !Text(Binding.Function)) return false;
            Out.EndList();
        }
        return Out.EndList(), true;
    }

    bool WriteLink(std::string_view Kind, std::string_view Target) {
        Out.BeginRecord(true);
        Name(Kind);
        return Text(Target) && (Out.EndRecord(), true);
    }

    bool WriteReference(std::uint32_t Index) {
        if (Index == NoEntry) return Out.Null(), true;
        if (Entries[Index].Form == FGraphEntry::EForm::External)
            return WriteLink("$path", Entries[Index].Object().GetPathName());
        return Ids[Index].empty() ? WriteObject(Index, true) : WriteLink("$ref", Ids[Index]);
    }

    bool WriteObject(std::uint32_t Index, bool bHeader) {
        const FGraphEntry& Entry = Entries[Index];
        Out.BeginRecord(false);
        if (bHeader) {
            Name("$class");
            if (!Text(Entry.Shape->Type->GetName())) return false;
            const bool bSubobject = Entry.IsSubobject() && !Entry.Object().GetFName().IsNone();
            if (!Entry.Object().GetFName().IsNone() &&
                !(Name(bSubobject ? "$subobject" : "$name"), Text(Entry.Object().GetName())))
                return false;
            const bool bInHolder = Ids[Index].empty() && Entry.IsInHolder();
            if (Entry.Outer != NoEntry && !(bSubobject && bInHolder) &&
                !(Name("$outer"), bInHolder ? Text("holder") : WriteReference(Entry.Outer)))
                return false;
            if (Entry.IsMarkedOwned() && !Ids[Index].empty()) Name("$owned"), Out.Bool(true);
        }
        return Nest([&] { return WriteFields(*Entry.Shape, StartOf(Entry.Object()), DefaultFor(Entry)); });
    }

    W& Out;
    /// A reader would take a record here for the library's own, if it had the keys of one.
    bool bGuarded = false;
};

} // namespace saving

/// Saves `Value` through a format's writer. On an error, throw away what the writer has.
template <TreeWriter W, raw::Readable T>
TResult<void> SaveTree(W& Writer, const T& Value, const FArchiveOptions& Options = {}) {
    return saving::TTreeSaver<W>(Writer, Options).Save(raw::RefTo(Value));
}

} // namespace ureflect
