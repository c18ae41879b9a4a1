// Turns constant tables into run-time types, once, on first use. What it allocates lives as long as the process.
#pragma once

#include <ureflect/describe/buffer.hpp>
#include <ureflect/types/enum_type.hpp>
#include <ureflect/types/property.hpp>
#include <ureflect/types/type_name.hpp>

namespace ureflect::detail {

/// Guards linking and the list of declared types. Reading a linked type takes no lock.
UREFLECT_VISIBLE inline constinit FMutex TypeMutex;

template <int Lazy>
class TLinker {
public:
    /// Links the type and all that it refers to. A list of pending types, not recursion, follows the references.
    UREFLECT_COLD static const FType* Resolve(const FTypeTable& Table) {
        const FLock Lock(TypeMutex);
        TLinker Linker;
        const FType* const Type = Linker.Begin(Table);
        for (std::size_t I = 0; I < Linker.Pending.Num(); ++I) Linker.Fill(*Linker.Pending[I]);
        // Types may hold each other, so this goes on until nothing is learnt.
        for (bool bLearnt = true; bLearnt;) {
            bLearnt = false;
            for (std::size_t I = Linker.Pending.Num(); I-- > 0;) bLearnt = LearnContents(*Linker.Pending[I]) || bLearnt;
        }
        for (const FType* Linked : Linker.Pending) {
            FTypeSlot& Slot = *Linked->Table->Spelling.Slot;
            if (Slot.Linking == Linked) StoreRelease(Slot.Type, Linked);
        }
        return Type;
    }

    UREFLECT_COLD static FNameIndex IndexOver(const FNameKey* Keys, std::size_t Count) {
        FNameIndex Index;
        if (Count != 0) Index.Build(Keys, Count, new std::uint32_t[std::size_t{1} << FNameIndex::BitsFor(Count)], 32);
        Index.Keys = Keys;
        return Index;
    }

private:
    /// Gives the type an address and a name, so that others can refer to it before it is filled.
    UREFLECT_COLD FType* Begin(const FTypeTable& Given) {
        FTypeSlot& Slot = *Given.Spelling.Slot;
        if (Slot.Linking != nullptr) return Slot.Linking;
        const FTypeTable& Table = Slot.Declared != nullptr ? *Slot.Declared : Given;
        const bool bProvisional = (Table.Abilities & Provisional) != 0 && Table.Kind != ETypeKind::Void;
        if (bProvisional && Slot.StandIn != nullptr && Slot.StandIn->GetSize() >= Table.Size) return Slot.StandIn;
        FType* Type = nullptr;
        if (HasProperties(Table.Kind)) {
            const auto NewClass = static_cast<const FStructTable&>(Table).NewClass;
            Type = NewClass != nullptr ? NewClass() : new UScriptStruct();
        } else {
            Type = Table.Kind == ETypeKind::Enum ? new UEnum() : new FType();
        }
        Type->Table = &Table;
        Type->Kind = Type->Underlying = Table.Kind;
        Type->Name = KeptTypeName(Table.Spelling);
        if (Table.Annotations != nullptr) Type->Annotations = *Table.Annotations;
        (bProvisional ? Slot.StandIn : Slot.Linking) = Type;
        return Pending.Add(Type);
    }

    UREFLECT_COLD void Fill(FType& Type) {
        if (Type.bFilled) return;
        Type.bFilled = true;
        const ETypeKind Kind = Type.Kind;
        if (HasProperties(Kind)) FillStruct(static_cast<UStruct&>(Type));
        if (Kind == ETypeKind::Enum) FillEnum(static_cast<UEnum&>(Type));
        if (IsBetween(Kind, ETypeKind::ObjectPtr, ETypeKind::ClassPtr)) FillPointer(Type);
        if (IsDelegate(Kind)) Type.Signature = MakeFunction(Type, static_cast<const FDelegateTable*>(Type.Table)->Call);
        if (HasElements(Kind) || Kind == ETypeKind::Stored || IsBorrowedText(Type.Table->Literal)) {
            const FContainerTable& Table = Type.Z_Container();
            auto** const Elements = new const FType*[Table.ElementCount];
            for (std::size_t I = 0; I < Table.ElementCount; ++I) Elements[I] = Begin(Table.Elements[I].Type());
            Type.Elements = {Elements, Table.ElementCount};
        }
    }

    UREFLECT_RARELY_RUN static bool LearnContents(FType& Type) {
        using enum ETypeKind;
        unsigned Holds = Type.Holds;
        if (Type.Kind == Value) Holds |= HoldsReferences | HoldsValues | HoldsTransients | HoldsWeakKeys | HoldsOwned;
        if (PointsToObject(Type.Kind)) Holds |= Type.Kind <= InterfacePtr ? HoldsStrong : HoldsWeak;
        if (IsKeyed(Type.Kind) && Type.Elements[0].Z_Holds(HoldsWeak)) Holds |= HoldsWeakKeys;
        if (Type.Kind == UniquePtr && IsObjectOrInterface(Type.Elements[0].Kind)) Holds |= HoldsOwned;
        if (IsDelegate(Type.Kind)) Holds |= HoldsDelegates;
        for (const FType& Element : Type.Elements) Holds |= IsObjectOrInterface(Element.Kind) ? 0U : Element.Holds;
        for (std::size_t I = 0; HasProperties(Type.Kind) && I < Type.AsStruct()->AllProperties.size(); ++I) {
            const FProperty& Property = Type.AsStruct()->AllProperties[I];
            if (!IsObjectOrInterface(Property.Type->Kind)) Holds |= Property.Type->Holds;
            if (Property.Has(spec::Transient) || Property.Has(spec::DuplicateTransient)) Holds |= HoldsTransients;
        }
        const bool bLearnt = Holds != Type.Holds;
        Type.Holds = static_cast<std::uint8_t>(Holds);
        return bLearnt;
    }

    UREFLECT_RARELY_RUN void FillPointer(FType& Type) {
        const FTypeSlot* const Target = Type.Z_Pointer().Target;
        const FTableGetter Root = Type.Z_Pointer().Root;
        const FTypeTable* const Table = Root != nullptr ? &Root() : (Target != nullptr ? Target->Declared : nullptr);
        const ETypeKind Kind = Table != nullptr ? Table->Kind : ETypeKind::Opaque;
        if (IsObjectOrInterface(Kind)) Type.Target = static_cast<UStruct*>(Begin(*Table));
        if (Type.Kind != ETypeKind::ObjectPtr || Kind == ETypeKind::Object) return;
        Type.Kind = Type.Underlying = Kind == ETypeKind::Interface ? ETypeKind::InterfacePtr : ETypeKind::Opaque;
    }

    UREFLECT_RARELY_RUN static void FillEnum(UEnum& Enum) {
        const auto& Table = static_cast<const FEnumTable&>(*Enum.Table);
        auto* const Keys = new FNameKey[Table.Count];
        auto** const All = new const FEnumerator*[Table.Count];
        for (std::size_t I = 0; I < Table.Count; ++I) {
            auto* const Enumerator = new FEnumerator();
            Enumerator->Name = LeadingName(Table.Texts[I]);
            Enumerator->Value = static_cast<std::int64_t>(Table.Values[I]);
            if (Table.Specifiers != nullptr) Enumerator->Annotations.Specifiers = Table.Specifiers[I];
            Keys[I] = KeyOf(Enumerator->Name);
            All[I] = Enumerator;
        }
        Enum.Underlying = Table.Underlying;
        Enum.All = {All, Table.Count};
        Enum.Data = {IndexOver(Keys, Table.Count),
                     Table.Values,
                     Table.Count,
                     ~std::uint64_t{0} >> (64 - 8 * Table.Size),
                     IsSigned(Table.Underlying),
                     Enum.Has(spec::Flags),
                     FEnumerators::AreRising(Table.Values, Table.Count)};
    }

    UREFLECT_RARELY_RUN void FillStruct(UStruct& Struct) {
        FillBases(Struct);
        FillFunctions(Struct);
        FillProperties(Struct);
        if ((Struct.Table->Abilities & Memberwise) != 0) FillSteps(Struct);
    }

    UREFLECT_RARELY_RUN static void FillSteps(UStruct& Struct) {
        auto* const Steps = new FType::FStep[Struct.AllProperties.size()];
        std::size_t& Count = Struct.StepCount;
        for (const FProperty& Property : Struct.AllProperties) {
            const FType* const Type = Property.Type->IsTriviallyCopyable() ? nullptr : Property.Type;
            if (Count == 0 || Type != nullptr || Steps[Count - 1].Type != nullptr)
                Steps[Count++] = {Type, Property.Offset, 0};
            Steps[Count - 1].Size = Property.Offset + Property.GetSize() - Steps[Count - 1].Offset;
        }
        Struct.Steps = Steps;
    }

    UREFLECT_RARELY_RUN void FillBases(UStruct& Struct) {
        const FStructTable& Table = Struct.Z_Struct();
        auto** const Bases = new const UStruct*[Table.BaseCount];
        TBuffer<UStruct::FAncestor> Ancestors;
        for (const UStruct*& Entry : Struct.Display) Entry = &Struct;
        for (std::size_t I = 0; I < Table.BaseCount; ++I) {
            auto& Base = static_cast<UStruct&>(*Begin(Table.Bases[I].Type()));
            const auto Offset = static_cast<std::ptrdiff_t>(Table.Bases[I].Offset());
            Fill(Base);
            Bases[I] = &Base;
            for (const UStruct::FAncestor* Ancestor = Base.Ancestors; Ancestor->Type != nullptr; ++Ancestor) {
                Ancestors.Add({Ancestor->Type, Ancestor->Offset + Offset});
            }
            if (I != 0) continue;
            if (Struct.Kind == ETypeKind::Object) Struct.AnchorOffset = Base.AnchorOffset + Offset;
            if (Struct.AnchorOffset != Base.AnchorOffset + Offset) continue;
            const std::size_t Inherited = IsDirect(Base) ? Base.Depth + 1 : UStruct::Z_DisplaySize;
            std::memcpy(static_cast<void*>(Struct.Display), static_cast<const void*>(Base.Display),
                        Inherited * sizeof(void*));
            Struct.Depth = Inherited % UStruct::Z_DisplaySize;
        }
        Ancestors.Add({&Struct, 0});
        Ancestors.Add({});
        Struct.Ancestors = Ancestors.Release();
        Struct.DirectBases = {Bases, Table.BaseCount};
    }

    /// Whether `Z_Extends` can find it.
    static bool IsDirect(const UStruct& Struct) { return Struct.Display[Struct.Depth] == &Struct; }

    UREFLECT_COLD static FNameKey KeyOf(std::string_view Name) { return FNameKey(Name); }

    UREFLECT_COLD const UFunction* MakeFunction(const FType& Owner, const FFunctionRow& Row) {
        const FSignatureTable& Signature = *Row.Signature;
        auto* const Function = new UFunction();
        auto** const Parameters = new const FParameter*[Signature.Count];
        for (std::size_t I = 0; I < Signature.Count; ++I) {
            auto* const Parameter = new FParameter();
            Parameter->Row = &Row;
            Parameter->Position = I;
            Parameter->Type = Begin(Signature.Rows[I + 1].Type());
            Parameter->Passing = Signature.Rows[I + 1].Passing;
            Parameters[I] = Parameter;
        }
        if (Row.Extras != nullptr) Function->Annotations = Row.Extras->Annotations;
        Function->CallKeys[0] = Signature.CallKeys[0];
        Function->CallKeys[1] = Signature.CallKeys[1];
        Function->Thunk = Row.Thunk;
        if (const UStruct* Struct = Owner.AsStruct(); Struct != nullptr && IsDirect(*Struct)) {
            Function->DirectOwner = Struct;
            Function->Depth = Struct->Depth;
            Function->AnchorOffset = Row.bStatic ? 0 : Struct->AnchorOffset;
        }
        Function->Row = &Row;
        Function->Owner = &Owner;
        Function->ReturnType = Begin(Signature.Rows[0].Type());
        Function->AllParameters = {Parameters, Signature.Count};
        Function->Name = LeadingName(Row.Text);
        return Function;
    }

    UREFLECT_RARELY_RUN static bool Redeclares(const UFunction& Function, const UFunction& Inherited) {
        bool bSame = Function.Name == Inherited.Name && Function.IsConst() == Inherited.IsConst() &&
                     Function.AllParameters.size() == Inherited.AllParameters.size();
        for (std::size_t I = 0; bSame && I < Function.AllParameters.size(); ++I) {
            const FParameter& Other = Inherited.AllParameters[I];
            bSame =
                *Function.AllParameters[I].Type == *Other.Type && Function.AllParameters[I].Passing == Other.Passing;
        }
        return bSame;
    }

    UREFLECT_RARELY_RUN void FillFunctions(UStruct& Struct) {
        const FStructTable& Table = Struct.Z_Struct();
        TBuffer<const UFunction*> All;
        for (const UStruct& Base : Struct.DirectBases) {
            for (const UFunction& Function : Base.AllFunctions) All.Add(&Function);
        }
        const std::size_t Inherited = All.Num();
        for (std::size_t I = 0; I < Table.FunctionCount; ++I) {
            const UFunction* const Function = MakeFunction(Struct, Table.Functions[I]);
            std::size_t Place = 0;
            while (Place < Inherited && !Redeclares(*Function, *All[Place])) ++Place;
            (Place < Inherited ? All[Place] : All.Add(nullptr)) = Function;
        }
        const std::size_t Count = All.Num();
        Struct.AllFunctions = {All.Release(), Count};

        auto* const Keys = new FNameKey[Count];
        for (std::size_t I = 0; I < Count; ++I) Keys[I] = KeyOf(Struct.AllFunctions[I].Name);
        Struct.FunctionNames = IndexOver(Keys, Count);
        auto* const Overloads = new UStruct::FOverloads[Count + 1];
        Struct.OverloadsByPosition = Overloads;
        for (std::size_t First = 0; First < Count; ++First) {
            for (std::size_t I = First; I < Count; ++I) {
                if (Keys[I].View() == Keys[First].View()) All.Add(&Struct.AllFunctions[I]);
            }
            const std::size_t Named = All.Num();
            Overloads[First + 1].Only = Named == 1 ? All[0] : nullptr;
            Overloads[First + 1].All = {All.Release(), Named};
        }
    }

    /// The compiler has checked that one of this name has the right shape.
    UREFLECT_COLD static const UFunction* FunctionFor(const FProperty& Property, FSpecifierKey Role) {
        if (!Property.Has(Role)) return nullptr;
        const UFunction* Found = nullptr;
        for (const UFunction& Function : Property.Owner->FindFunctions(Property.GetMetaData(Role))) {
            const TRefRange<FParameter> Parameters = Function.AllParameters;
            const bool bTakesValue =
                Parameters.size() == 1 && *Parameters[0].Type == *Property.Type && !Parameters[0].IsOut();
            if (Role.Id == ESpecifier::Getter ? Parameters.empty() && Function.IsConst() : bTakesValue)
                return &Function;
            if (Parameters.empty()) Found = &Function;
        }
        return Found;
    }

    UREFLECT_RARELY_RUN const FProperty* MakeProperty(const UStruct& Owner, const FPropertyRow& Row) {
        auto* const Property = new FProperty();
        if (Row.Extras != nullptr) Property->Annotations = Row.Extras->Annotations;
        if (Row.Extras != nullptr && Row.Extras->Bits.Read != nullptr) Property->Bits = &Row.Extras->Bits;
        Property->Name = Row.Name;
        Property->Owner = &Owner;
        Property->Type = Begin(Row.Type());
        Property->Offset = Row.Offset;
        Property->bConst = Row.Extras != nullptr && Row.Extras->bConst;
        Property->Getter = FunctionFor(*Property, spec::Getter);
        Property->Setter = FunctionFor(*Property, spec::Setter);
        Property->RepNotify = FunctionFor(*Property, spec::ReplicatedUsing);
        Property->DirectOwner = IsDirect(Owner) ? &Owner : nullptr;
        Property->Depth = static_cast<std::uint8_t>(Owner.Depth);
        Property->FromAnchor = static_cast<std::ptrdiff_t>(Property->Offset) - Owner.AnchorOffset;
        if (Property->Bits == nullptr && Property->Getter == nullptr) Property->ReadKind = Property->Type->Kind;
        if (Property->Bits == nullptr && Property->Setter == nullptr && !Property->bConst)
            Property->WriteKind = Property->Type->Kind;
        return Property;
    }

    UREFLECT_RARELY_RUN void FillProperties(UStruct& Struct) {
        const FStructTable& Table = Struct.Z_Struct();
        std::size_t Count = Table.PropertyCount;
        for (const UStruct& Base : Struct.DirectBases) Count += Base.AllProperties.size();
        auto** const ByPosition = new const FProperty* [Count + 1] {};
        const FProperty** Next = ByPosition + 1;
        for (const UStruct& Base : Struct.DirectBases) {
            for (const FProperty& Property : Base.AllProperties) *Next++ = &Property;
        }
        for (std::size_t I = 0; I < Table.PropertyCount; ++I) *Next++ = MakeProperty(Struct, Table.Properties[I]);
        Struct.PropertyByPosition = ByPosition;
        Struct.AllProperties = {ByPosition + 1, Count};
        auto* const Keys = new FNameKey[Count];
        for (std::size_t I = 0; I < Count; ++I) Keys[I] = KeyOf(Struct.AllProperties[I].Name);
        Struct.PropertyNames = IndexOver(Keys, Count);
    }

    TBuffer<FType*> Pending;
};

} // namespace ureflect::detail
