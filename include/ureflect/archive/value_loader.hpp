// Puts what a format has read into values: conversions, containers, and defaults for what the data lacks.
#pragma once

#include <ureflect/archive/after_load.hpp>
#include <ureflect/archive/matching.hpp>
#include <ureflect/archive/undo_log.hpp>

namespace ureflect::saving {

/// A value that is loaded where it is, with the structs, arrays and tuples in it. Everything else is made new, starts
/// out as its default, and has no place.
struct FPlace {
    FPlace(const FShape& InShape, char* InBase, bool bInExisting)
        : Shape(InShape), Base(InBase), bExisting(bInExisting) {}

    const FShape& Shape;
    char* Base;
    /// It was there before the load, so each change must be possible to undo.
    bool bExisting;
    /// Found when something proves to be missing.
    char* Default = nullptr;
    FTemporary Scratch;
};

/// A format's reader passes a callback, `Read(Shape, Address, Place)`, for each part that it has yet to read.
class FValueLoader : public FFault {
public:
    /// A field is given its default, unless it has that already or `KeepMissing` is set.
    bool Missing(const FField& Field, char* Struct, FPlace* Place) {
        if (Place == nullptr) return true;
        if (!Options.KeepMissing) return Restore(Field, Struct, *Place) || InMember(Field.Name);
        if (Place->bExisting && Field.Shape->Holds(PostLoads)) PostLoader.PassOver(*Field.Shape, Struct + Field.Offset);
        return true;
    }

    /// The same for the elements of an array or tuple from `First` on.
    bool Missing(const FShape& Shape, char* At, std::size_t First, FPlace* Place) {
        for (std::size_t I = First; Place != nullptr && !Options.KeepMissing && I < Shape.Container->Extent; ++I) {
            if (!Restore(Shape.Element(I), Shape.ElementAt(At, I), *Place)) return InElement(I);
        }
        return true;
    }

    bool Restore(const FField& Field, char* Struct, FPlace& Place) {
        char* const At = Struct + Field.Offset;
        if (Field.Property->IsConst()) return true;
        if (Field.Bits == nullptr) return Restore(*Field.Shape, At, Place);
        if (!FindDefault(Place)) return false;
        if (Place.bExisting) Undo.KeepBits(*Field.Bits, At);
        return Field.Bits->Write(At, 0, Field.Bits->Read(Place.Default + (At - Place.Base), 0)), true;
    }

    FUndoLog Undo;
    FTypeMatcher Types;
    FObjectLocator Locator;
    /// How many values are being migrated. A hook may replace what a holder holds, so nothing loads inside one
    /// meanwhile.
    std::size_t Migrating = 0;

    FValueLoader(const FValueLoader&) = delete;
    FValueLoader& operator=(const FValueLoader&) = delete;

protected:
    virtual ~FValueLoader() = default;

    /// Takes away the bindings that data with none would.
    virtual bool ClearBindings(const FShape& Shape, char* At) = 0;

    FValueLoader(const FArchiveOptions& InOptions, std::size_t DataSize) : FFault(InOptions) {
        const std::size_t Allowance = DataSize + (std::size_t{1} << 20);
        Budget = Options.MaxExpansion < SIZE_MAX / Allowance ? Options.MaxExpansion * Allowance : SIZE_MAX;
    }

    /// Comes before each value is read. `Place` is left set only if the value's parts load where they are.
    UREFLECT_INLINE bool Prepare(const FShape& Shape, char* At, FPlace*& Place) {
        if (Place == nullptr) return true;
        if (Place->bExisting && (!Undo.Covers(At) || Shape.Kind == ETypeKind::Optional))
            return PrepareExisting(Shape, At, Place);
        if (!Shape.bCompound) Place = nullptr;
        return true;
    }

    UREFLECT_INLINE bool Spend(std::size_t Count, std::size_t Size) {
        // Most are small enough to need no division.
        if ((Count | Size) < 0x10000 ? Count * Size <= Budget : Count <= Budget / Size)
            return Budget -= Count * Size, true;
        return Overspent();
    }

    UREFLECT_COLD bool Overspent() {
        return Refuse(EError::LimitExceeded,
                      {"it would take more memory than the data's size justifies; raise MaxExpansion, which is ",
                       Options.MaxExpansion});
    }

    UREFLECT_COLD bool Mismatch(const FShape& Shape, std::string_view Found) {
        return Refuse(EError::WrongType, {"expected ", Shape.Type->GetName(), ", but found ", Found});
    }

    template <class F>
    UREFLECT_INLINE bool ReadField(const FShape& Shape, const FField& Field, char* Struct, FPlace* Place, F Read) {
        Dropped = nullptr;
        if (Field.Bits != nullptr || (Place != nullptr && Place->bExisting && Field.Property->IsConst())) [[unlikely]]
            return ReadIndirectly(Shape, Field, Struct, Place, Read) || InMember(Field.Name);
        if (!Read(*Field.Shape, Struct + Field.Offset, Place)) return InMember(Field.Name);
        return Dropped != Struct + Field.Offset || Field.Shape->Kind != ETypeKind::Enum ||
               Missing(Field, Struct, Place);
    }

    bool SetBool(const FShape& Shape, char* At, bool bValue) {
        // Unreal's bools are integer bit-fields.
        if (Shape.Kind != ETypeKind::Bool && (At != BitField || !IsInteger(Shape.Kind)))
            return Mismatch(Shape, bValue ? "true" : "false");
        return StoreLowBytes(At, bValue ? 1 : 0, Shape.Size), true;
    }

    [[nodiscard]] bool TakesNumber(const FShape& Shape, const char* At) const {
        return IsBetween(Shape.Kind, ETypeKind::Int8, ETypeKind::Enum) || At == BitField;
    }

    /// For a string, name, enum, soft pointer or class pointer.
    bool SetText(const FShape& Shape, char* At, std::string_view Text) {
        using enum ETypeKind;
        switch (Shape.Kind) {
        case String: return reinterpret_cast<std::string*>(At)->assign(Text.data(), Text.size()), true;
        case Name: return *reinterpret_cast<FName*>(At) = Text, true;
        case SoftObjectPtr: return SoftPathAt(At) = Text, true;
        case Enum: return SetEnumerator(Shape, At, Text);
        case ClassPtr: return SetClass(Shape, At, Text);
        default: return Mismatch(Shape, "the text " + Quoted(Text));
        }
    }

    /// Empties an optional or smart pointer.
    bool SetEmpty(const FShape& Shape, char* At, const FPlace* Place) {
        return (Place == nullptr || Keep(Shape, At)) && (Shape.Container->Clear(At), true);
    }

    /// Fills an optional, smart pointer or `Stored` value, or a variant's alternative.
    template <class F>
    bool ReadHeld(const FShape& Shape, char* At, std::size_t Index, const FPlace* Place, F Read) {
        const FShape& Element = Shape.Element(Index);
        if (Place != nullptr) {
            FPlace Inner(Element, Shape.ElementAt(At, 0), true);
            return Read(Element, Inner.Base, &Inner);
        }
        FTemporary Item;
        Dropped = nullptr;
        if (!Make(Item, Element) || !Read(Element, Item.Get(), nullptr)) return false;
        if (Dropped == Item.Get() && Shape.Kind == ETypeKind::Optional && Element.Kind == ETypeKind::Enum)
            return Shape.Container->Clear(At), true;
        if (Shape.Kind == ETypeKind::Stored) PostLoadNow(Element, Item.Get());
        return Insert(Shape, At, Index, Item);
    }

    /// Fills an `FValue` with a value of the named type. Without `Read` being called, the format skips the value.
    template <class F>
    bool ReadAny(const FShape& Shape, char* At, std::string_view TypeName, F Read) {
        FValue& Value = *reinterpret_cast<FValue*>(At);
        const FType* const Type = Types.Find(TypeName);
        if (Type == nullptr) return Value.Reset(), Options.SkipUnknown || Check(FTypeMatcher::Unknown(TypeName, false));
        TResult<FValue> Made = FValue::Make(Type);
        if (!Check(Made) || !Spend(1, Type->GetSize())) return false;
        Value = UREFLECT_MOVE(*Made);
        return Read(ShapeOf(*Type, Shape.Scope), static_cast<char*>(Value.Ref().GetAddress()), nullptr);
    }

    /// Adds one element to a sequence or set, or an entry to a map.
    template <class K, class F>
    UREFLECT_INLINE bool ReadEntry(const FShape& Shape, char* At, K ReadFirst, F ReadSecond) {
        if (Shape.Kind != ETypeKind::Sequence || Shape.Container->Grow == nullptr ||
            Shape.Elements[0]->Kind == ETypeKind::Enum)
            return ReadAndInsert(Shape, At, ReadFirst, ReadSecond);
        const FShape& Element = *Shape.Elements[0];
        return Spend(1, Element.Size) &&
               ReadFirst(Element, static_cast<char*>(Shape.Container->Grow(At, 1, false)), nullptr);
    }

    /// Reads an element of an array or tuple.
    template <class F>
    bool ReadElement(const FShape& Shape, char* At, std::size_t Index, FPlace* Place, F Read) {
        const FShape& Element = Shape.Element(Index);
        char* const Part = Shape.Kind == ETypeKind::Array ? At + Index * Element.Size : Shape.ElementAt(At, Index);
        Dropped = nullptr;
        return Read(Element, Part, Place) && (Dropped != Part || Element.Kind != ETypeKind::Enum || Place == nullptr ||
                                              Options.KeepMissing || Restore(Element, Part, *Place));
    }

    /// The data has an element that the array or tuple has no room for. True if it may be passed over.
    UREFLECT_COLD bool Surplus(const FShape& Shape) {
        return Options.SkipUnknown ||
               Refuse(EError::WrongCount, {Shape.Type->GetName(), " has only ", Shape.Container->Extent,
                                           " elements, and the data has more; load with SkipUnknown to drop them"});
    }

    UREFLECT_COLD bool NoAlternative(const FShape& Variant, std::string_view Name) {
        return Refuse(EError::WrongType, {Variant.Type->GetName(), " has no single alternative for ", Quoted(Name)});
    }

    bool Keep(const FShape& Shape, char* At) { return Check(Undo.Keep(Shape, At, IsDelegate(Shape.Kind))); }
    bool Make(FTemporary& Item, const FShape& Shape) { return Spend(1, Shape.Size) && Check(Item.Make(*Shape.Type)); }

    bool Insert(const FShape& Shape, char* At, std::size_t Index, const FTemporary& Item) {
        if (Shape.Container->Insert != nullptr && Shape.Container->Insert(At, Index, nullptr, Item.Get())) return true;
        if (Shape.Kind != ETypeKind::Stored)
            return Refuse(EError::Unsupported, {"can't move an element into ", Shape.Type->GetName()});
        return Refuse(EError::Refused, {"the value is not a valid ", Shape.Type->GetName()});
    }

    /// The address of an enumerator or reference that stands for nothing any more, and so wasn't loaded.
    const void* Dropped = nullptr;
    /// How many there have been, so that a key with one anywhere in it can be told.
    std::size_t DropCount = 0;
    /// How many keys are being read.
    std::size_t InKeys = 0;
    bool Drop(const void* At) { return Dropped = At, ++DropCount, true; }
    FPostLoader PostLoader;

private:
    /// Whether it is an optional or a `std::unique_ptr` with a value in it that can load where it is.
    [[nodiscard]] bool LoadsInside(const FShape& Shape, const char* At) const {
        if ((Shape.Kind != ETypeKind::Optional && Shape.Kind != ETypeKind::UniquePtr) || Migrating != 0 ||
            Shape.Container->Elements[0].bConst || Shape.Num(At) == 0)
            return false;
        return Shape.bOwnsObject || (Shape.Element().bCompound && !IsPolymorphic(*Shape.Element().Type));
    }

    bool PrepareExisting(const FShape& Shape, char* At, FPlace*& Place) {
        if (Shape.bCompound)
            return !Shape.Type->IsTriviallyCopyable() || Shape.Holds(LeftOutProperties) || Keep(Shape, At);
        if (LoadsInside(Shape, At)) return true;
        Place = nullptr;
        return Shape.Kind == ETypeKind::Opaque || Keep(Shape, At);
    }

    /// A bit-field has no address, and a const member that is already there can only be checked.
    template <class F>
    UREFLECT_NOINLINE bool ReadIndirectly(const FShape& Shape, const FField& Field, char* Struct, FPlace* Place,
                                          F& Read) {
        FTemporary Item;
        if (!Check(Item.Make(*Field.Shape->Type))) return false;
        BitField = Field.Bits != nullptr ? Item.Get() : nullptr;
        const bool bRead = Read(*Field.Shape, Item.Get(), nullptr);
        BitField = nullptr;
        if (!bRead) return false;
        if (Dropped == Item.Get() && Field.Shape->Kind == ETypeKind::Enum) return Missing(Field, Struct, Place);
        const FValueRef Member = Shape.Ref(Struct, Field);
        if (Field.Property->IsConst()) {
            return Identical(Member, Field.Shape->Ref(Item.Get())).ValueOr(false) ||
                   Refuse(EError::ReadOnly, {"it is const, and the data has another value"});
        }
        if (Place != nullptr && Place->bExisting) Undo.KeepBits(*Field.Bits, Struct + Field.Offset);
        return Check(SetNumber(Member, NumberIn(Field.Shape->Ref(Item.Get()))));
    }

    template <class K, class F>
    bool ReadAndInsert(const FShape& Shape, char* At, K& ReadFirst, F& ReadSecond) {
        FTemporary First;
        FTemporary Second;
        const std::size_t Before = DropCount;
        const std::size_t Keys = Shape.Kind != ETypeKind::Sequence ? 1 : 0;
        InKeys += Keys;
        const bool bRead = Make(First, Shape.Element()) && ReadFirst(Shape.Element(), First.Get(), nullptr);
        InKeys -= Keys;
        const bool bDropped = DropCount != Before;
        if (!bRead) return false;
        if (Keys == 0)
            return (bDropped && Shape.Element().Kind == ETypeKind::Enum) || Insert(Shape, At, Shape.Num(At), First);
        if (Shape.Kind == ETypeKind::Map &&
            !(Make(Second, Shape.Element(1)) && ReadSecond(Shape.Element(1), Second.Get(), nullptr)))
            return InEntry(Shape.Element(), First.Get());
        if (bDropped) return true;
        if (Shape.Container->Insert == nullptr) return Insert(Shape, At, 0, First);
        PostLoadNow(Shape.Element(), First.Get());
        return Shape.Container->Insert(At, 0, First.Get(), Second.Get()) ||
               Refuse(EError::Duplicate, {"a key is given twice"});
    }

    /// For a key, which can't change once it is in its container, and for what a `Stored` value is made from.
    static void PostLoadNow(const FShape& Shape, char* At) {
        if (Shape.Holds(PostLoads)) FPostLoader().Run(Shape, At);
    }

    bool SetEnumerator(const FShape& Shape, char* At, std::string_view Text) {
        const UEnum& Enum = *Shape.Type->AsEnum();
        std::uint64_t Value = 0;
        if (const FEnumerator* Named = Enum.FindByName(Text))
            return StoreLowBytes(At, static_cast<std::uint64_t>(Named->GetValue()), Shape.Size), true;
        std::optional<std::string_view> Unknown;
        bool bDropped = false;
        const TResult<void> Done = ParseEnum(Text, Shape.Ref(&Value), [&](std::string_view Word) {
            if (!Options.SkipUnknown && !ListsName(Enum, spec::Retired, Word, true)) return Unknown = Word, false;
            return bDropped = true;
        });
        if (Unknown) {
            const std::string Word = Quoted(*Unknown);
            return Refuse(EError::NotFound,
                          {Enum.GetName(), " has no enumerator ", Word, NearestName(Enum.Enumerators(), *Unknown),
                           "; put FormerName = ", Word, " on what replaced it, or Retired = ", Word,
                           " on the enum, or load with SkipUnknown"});
        }
        if (!Check(Done)) return false;
        if (bDropped && !Enum.IsFlags()) return Drop(At);
        return StoreLowBytes(At, Value, Shape.Size), true;
    }

    bool SetClass(const FShape& Shape, char* At, std::string_view Name) {
        const FType* const Type = Name.empty() ? nullptr : Types.Find(Name);
        const auto* const Class =
            Type != nullptr && IsObjectOrInterface(Type->GetKind()) ? static_cast<const UClass*>(Type) : nullptr;
        if (Class == nullptr && !Name.empty()) {
            if (!Options.SkipUnknown) return Check(FTypeMatcher::Unknown(Name, true));
            Drop(At);
        }
        if (Class != nullptr && !TakesClass(*Shape.Type, *Class)) return Mismatch(Shape, "the class " + Quoted(Name));
        return StoreAs(At, Class), true;
    }

    bool FindDefault(FPlace& Place) {
        if (Place.Default != nullptr) return true;
        if (const UObject* Object = ObjectAt(Place.Shape.Ref(Place.Base))) {
            if (const UObject* Default = DefaultOf(*Object)) Place.Default = StartOf(*Default);
        } else if (Place.Scratch.Make(*Place.Shape.Type)) {
            Place.Default = Place.Scratch.Get();
        }
        return Place.Default != nullptr ||
               Refuse(EError::Unsupported, {"the data lacks it, and ", Place.Shape.Type->GetName(),
                                            " has no default constructor to give it a value; load with KeepMissing"});
    }

    bool Restore(const FShape& Shape, char* At, FPlace& Place) {
        if (Shape.bCompound && !Shape.bPlain) {
            if (Shape.Container != nullptr)
                return ForEachElement(Shape, At, [&](char* Item, std::size_t Index) {
                    return Restore(Shape.Element(Index), Item, Place);
                });
            return std::all_of(Shape.Fields.begin(), Shape.Fields.end(),
                               [&](const FField& Field) { return Restore(Field, At, Place); });
        }
        if (Shape.Kind == ETypeKind::Opaque || (IsDelegate(Shape.Kind) && BindingsAt(Shape, At).empty())) return true;
        if (!FindDefault(Place)) return false;
        char* From = Place.Default + (At - Place.Base);
        if (From == At) return true;
        if (IsDelegate(Shape.Kind))
            return !BindingsAt(Shape, From).empty() ||
                   ((!Place.bExisting || Keep(Shape, At)) && ClearBindings(Shape, At));
        TResult<FValue> Copy = FValue();
        if (UObject* const Object = Shape.bPlain ? nullptr : ObjectAt(Place.Shape.Ref(Place.Base))) {
            if (!Shape.Holds(References) && Identical(Shape.Ref(At), Shape.Ref(From)).ValueOr(false)) return true;
            // Where the default's can't be copied, as with an object that its constructor made, the object keeps its
            // own.
            Copy = CopyOfDefault(Shape.Ref(From), *ObjectAt(Place.Shape.Ref(Place.Default)), *Object);
            if (!Copy) return true;
            From = static_cast<char*>(Copy->Ref().GetAddress());
        }
        if (Place.bExisting && !Keep(Shape, At)) return false;
        Shape.bPlain ? CopyBytes(At, From, Shape.Size) : Replace(*Shape.Type, At, From);
        return true;
    }

    std::size_t Budget;
    /// The stand-in for the bit-field that is being read.
    const char* BitField = nullptr;
};

} // namespace ureflect::saving
