// Describes today's types in a file's schema.
#pragma once

#include <ureflect/archive/parts.hpp>
#include <ureflect/binary/format.hpp>

namespace ureflect::saving {

class FSchemaWriter {
public:
    explicit FSchemaWriter(bool bInSparse) : bSparse(bInSparse) {}

    /// What lies inside a value gets its id first, so a reader can work out sizes in one pass. A container gets its id
    /// at once and its elements later, which is how a type can hold itself.
    UREFLECT_NOINLINE std::size_t IdOf(const FShape& Shape) {
        using enum ETypeKind;
        if (Shape.Kind <= Double) return static_cast<std::size_t>(TagOfNumber(Shape.Kind));
        if (IsText(Shape.Kind) || IsReference(Shape))
            return static_cast<std::size_t>(IsReference(Shape) ? ETag::Reference : ETag::Text);
        if (Shape.Kind == Value || IsDelegate(Shape.Kind))
            return static_cast<std::size_t>(Shape.Kind == Value ? ETag::Any : ETag::Bindings);
        if (Shape.Kind == Stored) return IdOf(Shape.Element());
        if (const std::size_t* Known = Ids.Find(&Shape)) return *Known;
        std::string Record = Shape.bCompound ? Define(Shape) : std::string();
        if (!Shape.bCompound) Waiting.emplace_back(&Shape, Records.size());
        return Add(Shape, nullptr, UREFLECT_MOVE(Record));
    }

    /// The type of what an `FValue` holds, with the name that a load finds it by.
    std::size_t NamedIdOf(const FShape& Shape) {
        if (const std::size_t* Known = Ids.Find(&Shape, &Shape)) return *Known;
        std::string Record(1, static_cast<char>(ETag::Named));
        PutPart(Record, Shape.Type->GetName(), Shape);
        return Add(Shape, &Shape, UREFLECT_MOVE(Record));
    }

    /// The schema, after its size. Types that have ids keep them.
    UREFLECT_COLD TResult<std::string> Finish(std::size_t RootId) {
        for (std::size_t I = 0; I < Waiting.size(); ++I) { // NOLINT(*-loop-convert): it grows.
            const auto [Shape, Index] = Waiting[I];
            std::string Record = Define(*Shape);
            Records[Index] = UREFLECT_MOVE(Record);
        }
        if (!TooLong.empty())
            return Fail(EError::LimitExceeded,
                        {"the name ", Quoted(TooLong), " is longer than ", MaxSchemaName, " bytes"});
        std::string Body;
        Put(Body, Records.size());
        for (const std::string& Record : Records) Body += Record;
        Put(Body, RootId);
        std::string Schema;
        Put(Schema, Body.size());
        return Schema + Body;
    }

private:
    static void Put(std::string& Out, std::uint64_t Value) {
        char Bytes[10];
        Out.append(Bytes, WriteVarint(Bytes, Value));
    }

    void PutName(std::string& Out, std::string_view Name) {
        if (Name.size() > MaxSchemaName) TooLong = Name;
        Put(Out, Name.size());
        Out += Name;
    }

    void PutPart(std::string& Out, std::string_view Name, const FShape& Shape) {
        PutName(Out, Name);
        Put(Out, IdOf(Shape));
    }

    std::size_t Add(const FShape& Shape, const void* Kind, std::string Record) {
        Ids.Add(&Shape, BuiltInTypes + Records.size(), Kind);
        Records.push_back(UREFLECT_MOVE(Record));
        return BuiltInTypes + Records.size() - 1;
    }

    [[nodiscard]] ETag TagOf(ETypeKind Kind) const {
        switch (Kind) {
        case ETypeKind::Enum: return ETag::Enum;
        case ETypeKind::Array: return ETag::Array;
        case ETypeKind::Tuple: return ETag::Tuple;
        case ETypeKind::Sequence:
        case ETypeKind::Set: return ETag::List;
        case ETypeKind::Map: return ETag::Map;
        case ETypeKind::Optional:
        case ETypeKind::UniquePtr: return ETag::Optional;
        case ETypeKind::SharedPtr: return ETag::Shared;
        case ETypeKind::Variant: return ETag::Variant;
        default: return bSparse ? ETag::SparseStruct : ETag::Struct;
        }
    }

    UREFLECT_COLD std::string Define(const FShape& Shape) {
        const ETag Tag = TagOf(Shape.Kind);
        std::string Out(1, static_cast<char>(Tag));
        if (Tag <= ETag::SparseStruct) PutName(Out, Shape.Type->GetName());
        if (const UEnum* Enum = Shape.Type->AsEnum()) {
            Put(Out, static_cast<std::uint64_t>(TagOfNumber(Enum->GetUnderlyingKind())));
            Put(Out, Enum->IsFlags() ? 1 : 0);
            Put(Out, Enum->Enumerators().size());
            for (const FEnumerator& Each : Enum->Enumerators())
                PutName(Out, Each.GetName()), Put(Out, static_cast<std::uint64_t>(Each.GetValue()));
        } else if (HasProperties(Shape.Kind)) {
            Put(Out, Shape.Levels.size());
            for (const FLevel& Level : Shape.Levels)
                PutName(Out, Level.Type == Shape.Type ? "" : Level.Type->GetName()), Put(Out, Level.Version);
            Put(Out, Shape.Fields.size());
            for (const FField& Field : Shape.Fields) PutPart(Out, Field.Name, *Field.Shape);
        } else if (Tag == ETag::Array || Tag == ETag::Tuple || Tag == ETag::Variant) {
            Put(Out, Shape.Container->Extent);
        }
        for (const FShape* Element : Shape.Elements)
            Tag == ETag::Variant ? PutPart(Out, Element->Type->GetName(), *Element) : Put(Out, IdOf(*Element));
        return Out;
    }

    bool bSparse;
    std::string_view TooLong;
    TPointerMap<std::size_t> Ids;
    std::vector<std::string> Records;
    std::vector<std::pair<const FShape*, std::size_t>> Waiting;
};

} // namespace ureflect::saving
