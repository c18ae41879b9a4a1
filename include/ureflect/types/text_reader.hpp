// Reads the text that ExportText writes, and what people type that means the same.
#pragma once

#include <ureflect/types/loose_names.hpp>
#include <ureflect/types/registry.hpp>
#include <ureflect/types/text_writer.hpp>

namespace ureflect::detail {

UREFLECT_LAZY
class TTextReader {
public:
    explicit TTextReader(FTextScanner& InText) : Text(InText) {}

    static constexpr const char* InList = ",)]}\r\n";
    /// What ends a word that has no quotes.
    const char* Stops = InList;

    /// Reads all of `Whole` into `Target`, which changes only if all of it is good.
    static TResult<void> Import(std::string_view Whole, const FValueRef& Target) {
        const FType* Type = Target.GetType();
        while (Type->GetKind() == ETypeKind::Stored) Type = Type->GetElementType();
        if (IsBetween(Type->GetKind(), ETypeKind::String, ETypeKind::Name)) return Target.Set(Whole);
        FTextScanner Scanner(Whole);
        TTextReader Reader(Scanner);
        Reader.Stops = "";
        UREFLECT_TRY(Reader.Stage(Target));
        if (!Scanner.IsAtEnd()) return Scanner.Expected("the end");
        for (FChange& Change : Reader.Changes) UREFLECT_TRY(Change.Target.Set(Change.Value.Ref().AsTemporary()));
        return {};
    }

    /// Reads a new value.
    UREFLECT_NOINLINE TResult<FValue> Make(const FType& Type) {
        TResult<FValue> Made = FValue::Make(&Type);
        if (Made) UREFLECT_TRY(Read(Made->Ref(), false));
        return Made;
    }

private:
    struct FChange {
        FValueRef Target;
        FValue Value;
    };

    /// Reads into a value that must not change yet. A struct keeps whatever its text leaves out.
    TResult<void> Stage(const FValueRef& Target) {
        const ETypeKind Kind = Target.GetKind();
        if (HasProperties(Kind) || Kind == ETypeKind::Array || Kind == ETypeKind::Tuple) return Read(Target, true);
        if (IsNullable(Kind) && Target.Num() != 0 &&
            !IsObjectOrInterface(Target.GetType()->GetElementType()->GetKind())) {
            FTextScanner Ahead = Text;
            const FValueRef Held = *Target.Dereference();
            if (!Held.IsReadOnly() && Depth < MaxTextDepth && !Ahead.TakeWord("null") && !Ahead.TakeWord("some")) {
                ++Depth;
                TResult<void> Done = Stage(Held);
                return --Depth, Done;
            }
        }
        // A set or map starts as a copy, which is the one way to keep its comparator.
        const bool bCopied = IsKeyed(Kind) && Target.GetType()->CanCopy() && !Target.GetType()->Z_Holds(HoldsValues);
        TResult<FValue> Made = bCopied ? FValue::Make(Target.AsReadOnly()) : FValue::Make(Target.GetType());
        // Unreal's bools are integer bit-fields, which a plain integer standing in for one would not know.
        if (Target.GetAddress() == nullptr && IsInteger(Kind) && (Text.Peek() | ' ') >= 'a')
            Made = FValue::Make(&StaticType<std::conditional_t<Lazy == 0, bool, void>>());
        if (Made) UREFLECT_TRY(Read(Made->Ref(), false));
        if (!Made) return Made.PassOn();
        if (Target.IsReadOnly() && Depth > 0 && Identical(Target, Made->Ref()).ValueOr(false)) return {};
        if (Target.IsReadOnly()) return Target.Set(*Made);
        if (!Target.GetType()->Z_Can(EOperation::Move)) return Target.GetType()->Move(nullptr, nullptr);
        if (Target.GetAddress() == nullptr) {
            const FNumber Old = Target.Z_Number();
            UREFLECT_TRY(Target.Set(*Made));
            static_cast<void>(Target.Z_SetNumber(Old));
        }
        Changes.Add({Target, UREFLECT_MOVE(*Made)});
        return {};
    }

    UREFLECT_NOINLINE TResult<void> Read(const FValueRef& Target, bool bStaged) {
        using enum ETypeKind;
        const ETypeKind Kind = Target.GetKind();
        if (Depth == MaxTextDepth) return TooDeep();
        if (Kind == Opaque || IsDelegate(Kind))
            return Fail(EError::Unsupported, {Target.GetTypeName(), " has no text form"});
        const bool bBracketed = HasProperties(Kind) || (HasElements(Kind) && !HoldsOne(Kind));
        const char* const Outer = Stops;
        ++Depth;
        TResult<void> Done = bBracketed                       ? ReadList(Target, bStaged)
                             : Kind == Value || Kind >= Array ? ReadHeld(Target)
                                                              : ReadLeaf(Target);
        --Depth;
        Stops = Outer;
        return Done;
    }

    TResult<void> ReadPart(const FValueRef& Part, bool bStaged) {
        if (bStaged) return Stage(Part);
        if (!Part.IsReadOnly() || Part.GetAddress() == nullptr) return Read(Part, false);
        // A const member of a value that is still being made.
        return Read({*Part.GetType(), Part.GetAddress()}, false);
    }

    TResult<void> ReadLeaf(const FValueRef& Target) {
        using enum ETypeKind;
        const ETypeKind Kind = Target.GetKind();
        if (Kind > Name && (Text.TakeWord("null") || Text.TakeWord("None"))) return Target.Set(nullptr);
        std::string Word;
        UREFLECT_TRY(Text.TakeString(Word, Stops));
        const bool bFlag = IsInteger(Kind) && (SameLetters(Word, "true") || SameLetters(Word, "false"));
        if (bFlag && Target.GetAddress() == nullptr) return Target.Set(Word.size() == 4);
        if (IsNumber(Kind)) return ParseNumber(Word, Target);
        if (Kind == Enum) return ParseEnum(Word, Target, [](std::string_view /*Unknown*/) { return false; });
        if (Kind == Bool) {
            bool bTrue = false;
            for (const char* Known : {"false", "true", "0", "1", "no", "yes", "off", "on"}) {
                if (SameLetters(Word, Known)) return Target.Set(bTrue);
                bTrue = !bTrue;
            }
            return Fail(EError::BadText, {"\"", Word, "\" is not true or false"});
        }
        if (Kind == SoftObjectPtr) return static_cast<std::string*>(Target.GetAddress())->swap(Word), TResult<void>();
        return Kind <= Name ? Target.Set(Word) : ReadPointer(Word, Target);
    }

    static TResult<void> ReadPointer(std::string_view Word, const FValueRef& Target) {
        const UStruct* const Wanted = Target.GetType()->GetTargetClass();
        const bool bClass = Target.GetKind() == ETypeKind::ClassPtr;
        UObjectBase* const Object =
            !bClass && Wanted != nullptr ? Target.GetType()->Z_Pointer().Objects->FindByPath(Word, *Wanted) : nullptr;
        const FType* const Type = bClass ? FindType(Word) : (Object != nullptr ? Object->Z_Class : nullptr);
        if (Type == nullptr || !IsObjectOrInterface(Type->GetKind())) {
            return Fail(EError::NotFound,
                        {"no single ", bClass ? "class has the name \"" : "object has the path \"", Word, "\""});
        }
        if (Target.GetType()->Z_Pointer().Target != nullptr && !Type->AsStruct()->IsChildOf(Wanted)) {
            return Fail(EError::WrongType, {"\"", Word, "\" is of class ", Type->GetName(), ", which doesn't suit ",
                                            Target.GetTypeName()});
        }
        bClass ? StoreAs(Target.GetAddress(), Type->AsStruct()) : StoreObject(Target, Object);
        return {};
    }

    /// Any kind of bracket will do, so Unreal's `(1,2,3)` reads too.
    TResult<void> ReadList(const FValueRef& Target, bool bStaged) {
        const ETypeKind Kind = Target.GetKind();
        const char Close = Text.Take('(') ? ')' : (Text.Take('[') ? ']' : (Text.Take('{') ? '}' : '\0'));
        if (Close == '\0')
            return Text.Expected(IsKeyed(Kind) ? "{"
                                               : (Kind == ETypeKind::Array || Kind == ETypeKind::Sequence ? "[" : "("));
        const bool bFixed = Kind == ETypeKind::Array || Kind == ETypeKind::Tuple;
        if (!bFixed && !HasProperties(Kind)) UREFLECT_TRY(Target.Clear());
        TBuffer<const FProperty*> Seen;
        std::size_t Count = 0;
        for (; !Text.Take(Close); ++Count) {
            Stops = HasProperties(Kind) ? "=,)]}\r\n" : InList;
            if (bFixed && Count == Target.Num())
                return Fail(EError::WrongCount, {Target.GetTypeName(), " has only ", Count, " elements"});
            UREFLECT_TRY(HasProperties(Kind)
                             ? ReadProperty(Target, bStaged, Seen)
                             : (bFixed ? ReadPart(*Target.Element(Count), bStaged) : ReadEntry(Target)));
            if (Text.Peek() != Close && !Text.Take(',')) return Text.Expected({&Close, 1});
        }
        if (bFixed && Count != Target.Num())
            return Fail(EError::WrongCount, {Target.GetTypeName(), " needs ", Target.Num(), " elements, not ", Count});
        return {};
    }

    TResult<void> ReadProperty(const FValueRef& Target, bool bStaged, TBuffer<const FProperty*>& Seen) {
        const UStruct& Struct = *Target.GetType()->AsStruct();
        const std::string_view Name = Text.TakeUntil("=,)]}");
        if (Name.empty()) return Text.Expected("a property's name");
        UREFLECT_TRY(Text.Expect('='));
        const FProperty* const Property = FindLoosely(Struct.Properties(), Struct.FindProperty(Name), Name);
        if (Property == nullptr) return PropertyOf(Target, Name).PassOn();
        for (const FProperty* Earlier : Seen) {
            if (Earlier == Property) return Fail(EError::Duplicate, {Name, " is given twice"});
        }
        const TResult<void> Done = ReadPart(Seen.Add(Property)->Z_In(Target), bStaged);
        if (!Done) return Done.Error().Code == EError::LimitExceeded ? Done.PassOn() : Done.PassOn().In({Name});
        return {};
    }

    TResult<void> ReadEntry(const FValueRef& Target) {
        const bool bMap = Target.GetKind() == ETypeKind::Map;
        if (bMap) Stops = ":,)]}\r\n";
        TResult<FValue> First = Make(Target.GetType()->ElementTypes()[0]);
        if (!First) return First.PassOn();
        if (!bMap) return Target.Add(First->Ref().AsTemporary());
        UREFLECT_TRY(Text.Expect(':'));
        Stops = InList;
        TResult<FValue> Second = Make(*Target.GetType()->GetElementType());
        if (!Second) return Second.PassOn();
        return Target.Add(First->Ref().AsTemporary(), Second->Ref().AsTemporary());
    }

    TResult<void> ReadHeld(const FValueRef& Target) {
        using enum ETypeKind;
        const ETypeKind Kind = Target.GetKind();
        if (Kind != Stored && Kind != Variant && Text.TakeWord("null"))
            return Kind == Value ? Target.Set(FValue()) : Target.Clear();
        std::size_t Index = 0;
        const FType* Type = Target.GetType()->GetElementType();
        if (Kind == Variant) {
            if (ParseWhole(Text.TakeUntil("(,)]}"), Index) != std::errc{} ||
                Index >= Target.GetType()->ElementTypes().size()) {
                return Fail(EError::BadText,
                            {Target.GetTypeName(), " is written as an alternative's index and its value, as in 0(5)"});
            }
            Type = &Target.GetType()->ElementTypes()[Index];
        } else if (Kind == Value || IsObjectOrInterface(Type->GetKind())) {
            std::string Name;
            UREFLECT_TRY(Text.TakeString(Name, "(,)]}"));
            Type = FindValueType<Lazy>(Name);
            if (Type == nullptr) return Fail(EError::NotFound, {"no single type has the name \"", Name, "\""});
            if (Kind != Value) return ReadOwnedObject(Target, *Type);
        }
        FTextScanner Ahead = Text;
        const bool bSome = IsNullable(Kind) && Ahead.TakeWord("some") && Ahead.Peek() == '(';
        if (bSome) Text = Ahead;
        const bool bWrapped = bSome || Kind == Variant || Kind == Value;
        if (bWrapped) UREFLECT_TRY((Stops = InList, Text.Expect('(')));
        TResult<FValue> Made = Make(*Type);
        if (!Made) return Made.PassOn();
        if (bWrapped) UREFLECT_TRY(Text.Expect(')'));
        return Kind == Value ? Target.Set(UREFLECT_MOVE(*Made)) : Target.Insert(Index, Made->Ref().AsTemporary());
    }

    TResult<void> ReadOwnedObject(const FValueRef& Target, const FType& Type) {
        const UStruct& Wanted = *Target.GetType()->GetElementType()->AsStruct();
        const UStruct* const Class = Type.GetKind() == ETypeKind::Object ? Type.AsStruct() : nullptr;
        UObjectBase* const Object = Class != nullptr && Class->IsChildOf(&Wanted) && IsSmartPointer(Target.GetKind())
                                        ? Target.GetType()->Z_Container().Objects->NewOwned(*Class)
                                        : nullptr;
        if (Object == nullptr)
            return Fail(EError::WrongType, {"can't make a ", Type.GetName(), " for ", Target.GetTypeName()});
        const FValueRef Made = RefToObject(*Object, false);
        Target.GetType()->Z_Container().Insert(Target.GetAddress(), 0, nullptr, Made.AddressAs(Wanted));
        return Read(Made, false);
    }

    FTextScanner& Text;
    TBuffer<FChange> Changes;
    std::size_t Depth = 0;
};

using FTextReader = TTextReader<>;

} // namespace ureflect::detail
