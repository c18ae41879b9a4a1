// Finds its way through a file by the file's own schema, with no need of the classes.
#pragma once

#include <ureflect/binary/saved_schema.hpp>

namespace ureflect::saving {

/// What comes before an entry's value.
struct FEntryHead {
    EEntryForm Form = EEntryForm::Object;
    /// Null for an external object.
    const FSavedType* Type = nullptr;
    /// Its name or its path.
    std::string_view Name;
    /// From 1; 0 for none.
    std::size_t Outer = 0;
    FByteReader Body;
};

class FSavedFile {
public:
    FSavedFile(FFault& InFault, std::string_view InBytes)
        : Fault(InFault), Bytes(InBytes), In{Bytes.data() + HeaderSize, Bytes.data() + Bytes.size()} {}

    UREFLECT_COLD bool Damaged() {
        return Fault.Refuse(EError::BadData, {"the data is malformed near byte ", Position()});
    }

    [[nodiscard]] std::size_t Position() const { return static_cast<std::size_t>(In.At - Bytes.data()); }
    [[nodiscard]] FByteReader ReaderAt(std::size_t Offset) const {
        return {Bytes.data() + Offset, Bytes.data() + Bytes.size()};
    }

    bool ReadEntryHead(std::size_t Offset, FEntryHead& Head) {
        std::string_view Whole;
        std::size_t Form = 0;
        if (!ReaderAt(Offset).Text(Whole)) return Damaged();
        FByteReader& Body = Head.Body = {Whole.data(), Whole.data() + Whole.size()};
        if (!Body.Index(Form, 5)) return Damaged();
        Head.Form = static_cast<EEntryForm>(Form);
        if (Head.Form == EEntryForm::External) return (Body.Text(Head.Name) && Body.Left() == 0) || Damaged();
        if (!Schema->ReadId(Body, Head.Type)) return Damaged();
        return Head.Form == EEntryForm::Shared ||
               (Head.Type->IsStruct() && !Head.Type->Name.empty() && Body.Text(Head.Name) &&
                Body.Index(Head.Outer, EntryCount + 1)) ||
               Damaged();
    }

    /// How many elements an array, tuple, list or map has. The bytes that are left could hold them.
    UREFLECT_INLINE bool ReadCount(const FSavedType& Type, std::size_t& Count) {
        if (Type.Tag < ETag::List)
            return Count = Type.Extent,
                   (Type.MinSize <= In.Left() && (Count != 0 || In.Take(1) != nullptr)) || Damaged();
        const std::size_t Size = Type.Parts[0].Type->MinSize;
        // Most are small enough to need no division.
        return (In.Count(Count) &&
                ((Count | Size) < 0x10000 ? Count * Size <= In.Left() : Count <= In.Left() / Size)) ||
               Damaged();
    }

    /// What starts an optional or shared value: 0 for none, 1 if it follows, and otherwise its entry's index plus 2.
    bool ReadPresence(const FSavedType& Type, std::size_t& Out) {
        return In.Index(Out, Type.Tag == ETag::Shared ? EntryCount + 2 : 2) || Damaged();
    }

    /// What starts a variant or an `Any`: the name and type of what follows, or no type if nothing does.
    bool ReadChoice(const FSavedType& Type, FSavedPart& Out, std::size_t& Index) {
        const FSavedType* Named = nullptr;
        if (Type.Tag == ETag::Variant)
            return In.Index(Index, Type.Parts.size()) ? (Out = Type.Parts[Index], true) : Damaged();
        if (!Schema->ReadNamed(In, Named)) return Damaged();
        return Out = Named != nullptr ? FSavedPart{Named->Name, &Named->Part()} : FSavedPart(), true;
    }

    /// Calls `Visit(Entry, Function)`, where entries count from 1.
    template <class F>
    bool ReadBindings(F Visit) {
        std::size_t Count = 0;
        if (!In.Count(Count)) return Damaged();
        for (std::string_view Function; Count > 0; --Count) {
            std::size_t Entry = 0;
            if (!In.Index(Entry, EntryCount + 1) || Entry == 0 || !In.Text(Function)) return Damaged();
            Visit(Entry, Function);
        }
        return true;
    }

    /// Calls `Visit(Index)` for each field that the struct's value has.
    template <class F>
    bool ForEachField(const FSavedType& Type, F Visit) {
        const char* const Mask = In.Take(Type.MaskSize());
        if (Mask == nullptr) return Damaged();
        for (std::size_t I = 0; I < Type.Parts.size(); ++I) {
            if (Type.HasField(Mask, I) && !Visit(I)) return false;
        }
        return true;
    }

    bool Skip(const FSavedType& Type) {
        std::string_view Text;
        std::size_t Index = 0;
        if (Type.bFixed) return In.Take(Type.MinSize) != nullptr || Damaged();
        if (Type.Tag == ETag::Text) return In.Text(Text) || Damaged();
        if (Type.Tag == ETag::Reference) return In.Index(Index, EntryCount + 1) || Damaged();
        return Fault.Nest([&] { return SkipInside(Type); });
    }

    FFault& Fault;
    std::string_view Bytes;
    FByteReader In;
    const FSavedSchema* Schema = nullptr;
    std::size_t EntryCount = 0;

private:
    bool SkipInside(const FSavedType& Type) {
        std::size_t Count = 0;
        if (Type.IsStruct())
            return ForEachField(Type, [&](std::size_t Index) { return Skip(*Type.Parts[Index].Type); });
        if (Type.Tag == ETag::Bindings)
            return ReadBindings([](std::size_t /*Entry*/, std::string_view /*Function*/) {});
        if (Type.Tag == ETag::Optional || Type.Tag == ETag::Shared)
            return ReadPresence(Type, Count) && (Count != 1 || Skip(Type.Part()));
        if (FSavedPart Held; Type.Tag == ETag::Variant || Type.Tag == ETag::Any)
            return ReadChoice(Type, Held, Count) && (Held.Type == nullptr || Skip(*Held.Type));
        if (!ReadCount(Type, Count)) return false;
        if (Type.Tag == ETag::List && Type.Part().bFixed) return In.Take(Count * Type.Part().MinSize), true;
        for (std::size_t I = 0; I < Count; ++I) {
            if (!(Type.Tag == ETag::Map ? Skip(Type.Part(0)) && Skip(Type.Part(1)) : Skip(Type.Part(I)))) return false;
        }
        return true;
    }
};

} // namespace ureflect::saving
