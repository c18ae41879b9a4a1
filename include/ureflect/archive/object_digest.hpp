// Tells objects apart by what they hold, for putting in order those that nothing else does.
#pragma once

#include <ureflect/archive/parts.hpp>

namespace ureflect::saving {

/// A digest has no address in it, and doesn't depend on the order of any set or map.
class FObjectDigests {
public:
    /// `Reach` is how many pointers deep it looks at properties.
    std::uint64_t Of(const UObject& Object, std::size_t Reach = 2) {
        std::uint64_t Digest = MixHash(OfText(Object.GetClass()->GetName()), OfText(Object.GetName()));
        if (Reach == 0) return Digest;
        if (const std::uint64_t* Found = Known[Reach - 1].Find(&Object)) return *Found;
        Digest = MixHash(Digest, OfValue(ShapeOf(*Object.GetClass(), EScope::All), StartOf(Object), Reach - 1, 0));
        return Known[Reach - 1].Add(&Object, Digest), Digest;
    }

private:
    static std::uint64_t OfText(std::string_view Text) {
        std::uint64_t Digest = Text.size();
        for (const char Letter : Text) Digest = MixHash(Digest, static_cast<unsigned char>(Letter));
        return Digest;
    }

    std::uint64_t OfValue(const FShape& Shape, char* At, std::size_t Reach, std::size_t Depth) {
        if (Shape.Kind == ETypeKind::Opaque || IsDelegate(Shape.Kind) || Depth == 16) return 0;
        if (IsText(Shape.Kind)) return OfText(TextAt(Shape.Kind, At));
        if (!Shape.Holds(Addresses | LeftOutProperties | Opaques)) return GetTypeHash(Shape.Ref(At));
        if (IsReference(Shape)) {
            const UObject* const Object = TargetOf(Locator, Shape, At);
            return Object != nullptr ? Of(*Object, Reach) : 0;
        }
        // Shared values may be reached in very many ways.
        const std::size_t Inner = Shape.Kind == ETypeKind::SharedPtr ? std::max<std::size_t>(Depth + 1, 13) : Depth + 1;
        std::uint64_t Digest = 1;
        if (IsKeyed(Shape.Kind)) {
            ForEachListed(Shape, At, [&](char* Key, char* Item) {
                const std::uint64_t Own =
                    Shape.Kind == ETypeKind::Map ? OfValue(Shape.Element(1), Item, Reach, Inner) : 0;
                return Digest += MixHash(MixHash(1, OfValue(Shape.Element(), Key, Reach, Inner)), Own), true;
            });
        } else if (HasProperties(Shape.Kind)) {
            for (const FField& Field : Shape.Fields)
                Digest =
                    MixHash(Digest + 1, Field.Bits != nullptr ? Field.Bits->Read(At + Field.Offset, 0)
                                                              : OfValue(*Field.Shape, At + Field.Offset, Reach, Inner));
        } else {
            ForEachPart(Shape, At, Anything, [&](const FShape& Part, char* Item) {
                Digest = MixHash(Digest + 1, OfValue(Part, Item, Reach, Inner));
            });
        }
        return Digest;
    }

    TPointerMap<std::uint64_t> Known[2];
    FObjectLocator Locator;
};

} // namespace ureflect::saving
