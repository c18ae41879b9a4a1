// Property paths, such as Allies[0].Health, and the text of the values at their ends.
#pragma once

#include <ureflect/types/text_reader.hpp>

namespace ureflect {
namespace detail {

/// Follows a path and does one thing at its end.
UREFLECT_LAZY
class TPathWalker {
public:
    enum class EMode : std::uint8_t { Raw, Read, Write };
    using FAction = TResult<void> (*)(void* Context, const FValueRef& Value);

    UREFLECT_NOINLINE static TResult<void> Run(const FValueRef& Root, std::string_view Path, EMode Mode, FAction Action,
                                               void* Context) {
        if (!Root.IsValid()) return Fail(EError::WrongObject, {Path, ": the object is null"});
        TPathWalker Walker(Path, Mode, Action, Context);
        const TResult<void> Done = Walker.Walk(Root, 0);
        if (Done) return {};
        return Done.PassOn().In({Root.GetTypeName(), Path.empty() ? "" : "::", Path.size() <= 200 ? Path : "..."});
    }

private:
    TPathWalker(std::string_view InPath, EMode InMode, FAction InAction, void* InContext)
        : Path(InPath), Mode(InMode), Action(InAction), Context(InContext) {}

    TResult<void> Walk(const FValueRef& At, std::size_t Steps) {
        if (Path.IsAtEnd()) return Action(Context, At);
        if (Steps == MaxTextDepth) return TooDeep();
        const ETypeKind Kind = At.GetKind();
        if (Kind == ETypeKind::Stored) return WalkStored(At, Steps);
        if (HoldsOne(Kind) && (Kind != ETypeKind::Variant || Path.Peek() != '[')) {
            const TResult<FValueRef> Inner = At.Dereference();
            if (!Inner) return Inner.PassOn();
            TResult<void> Done = Walk(*Inner, Steps + 1);
            bPassedPointer = bPassedPointer || PointsToObject(Kind) || Kind == ETypeKind::SharedPtr;
            return Done;
        }
        if (Path.Take('[')) {
            const TResult<FValueRef> Element = ReadSubscript(At);
            if (!Element) return Element.PassOn();
            return bStarted = true, Walk(*Element, Steps + 1);
        }
        if (bStarted && !Path.Take('.')) return Path.Expected("'.' or '[' in the path");
        const std::string_view Name = Path.TakeUntil(".[");
        if (Name.empty()) return Path.Expected("a property's name in the path");
        const UStruct* const Struct = At.GetType()->AsStruct();
        const FProperty* const Found =
            Struct != nullptr ? FindLoosely(Struct->Properties(), Struct->FindProperty(Name), Name) : nullptr;
        const TResult<const FProperty*> Property = Found != nullptr ? Found : PropertyOf(At, Name);
        if (!Property) return Property.PassOn();
        return bStarted = true, WalkProperty(At, **Property, Steps + 1);
    }

    TResult<FValueRef> ReadSubscript(const FValueRef& At) {
        if (!IsKeyed(At.GetKind())) {
            std::size_t Index = 0;
            const std::string_view Digits = Path.TakeUntil("]");
            if (ParseWhole(Digits, Index) != std::errc{})
                return Fail(EError::BadText, {"\"", Digits, "\" is not an index"});
            UREFLECT_TRY(Path.Expect(']'));
            return At.Element(Index);
        }
        FTextReader Reader(Path);
        Reader.Stops = "]";
        TResult<FValue> Key = Reader.Make(*At.GetType()->GetKeyType());
        if (!Key) return Key.PassOn();
        UREFLECT_TRY(Path.Expect(']'));
        return At.Find(Key->Ref());
    }

    /// Behind a `Getter` or `Setter` the rest of the path works on a copy, which a write then hands to the setter.
    TResult<void> WalkProperty(const FValueRef& Object, const FProperty& Property, std::size_t Steps) {
        const UFunction* const Accessor = Mode == EMode::Write ? Property.GetSetter() : Property.GetGetter();
        if (Accessor == nullptr || Mode == EMode::Raw) return Walk(Property.Z_In(Object), Steps);
        TResult<FValue> Copy = Property.Z_Read(Object, &Property.GetType());
        if (!Copy) return Copy.PassOn();
        UREFLECT_TRY(Walk(Copy->Ref(), Steps));
        return Mode == EMode::Write && !bPassedPointer ? Property.Z_Write(Object, Copy->Ref().AsTemporary())
                                                       : TResult<void>();
    }

    TResult<void> WalkStored(const FValueRef& At, std::size_t Steps) {
        if (Mode == EMode::Raw)
            return Fail(EError::Unsupported,
                        {At.GetTypeName(), " is stored as another type, so nothing in it has an address"});
        FValue Copy = *At.ToStored();
        UREFLECT_TRY(Walk(Copy.Ref(), Steps + 1));
        return Mode == EMode::Write && !bPassedPointer ? At.Set(Copy.Ref().AsTemporary()) : TResult<void>();
    }

    FTextScanner Path;
    EMode Mode;
    FAction Action;
    void* Context;
    bool bStarted = false;
    /// The value that changed is not part of any copy made before this point.
    bool bPassedPointer = false;
};

using FPathWalker = TPathWalker<>;

template <class O, class F>
TResult<void> AtPath(O& Object, std::string_view Path, FPathWalker::EMode Mode, F Action) {
    const auto Forward = [](void* Context, const FValueRef& Value) -> TResult<void> {
        return (*static_cast<F*>(Context))(Value);
    };
    return FPathWalker::Run(AsTarget(Object), Path, Mode, Forward, &Action);
}

} // namespace detail

/// Reads `Text` into the value at `Path`, such as `Allies[0].Health` or `Kills[orc]`. The empty path is the object
/// itself. On an error nothing has changed.
template <detail::Target O>
TResult<void> ImportText(O&& Object, std::string_view Path, std::string_view Text) {
    return detail::AtPath(Object, Path, detail::FPathWalker::EMode::Write,
                          [&](const FValueRef& Value) { return detail::FTextReader::Import(Text, Value); });
}

/// The value at `Path`, as text that `ImportText` reads back.
template <detail::Target O, class String = std::string>
TResult<String> ExportText(const O& Object, std::string_view Path = {}) {
    String Text;
    UREFLECT_TRY(detail::AtPath(Object, Path, detail::FPathWalker::EMode::Read, [&](const FValueRef& Value) {
        return detail::FTextWriter(Text, true).WriteAlone(Value);
    }));
    return Text;
}

/// A copy of the value at `Path`, as a `T`.
template <class T, detail::Target O>
TResult<T> GetValue(const O& Object, std::string_view Path) {
    std::optional<T> Found;
    UREFLECT_TRY(
        detail::AtPath(Object, Path, detail::FPathWalker::EMode::Read, [&](const FValueRef& Value) -> TResult<void> {
            TResult<T> Copy = Value.Get<T>();
            if (!Copy.HasValue()) return Copy.PassOn();
            return Found.emplace(UREFLECT_MOVE(*Copy)), TResult<void>();
        }));
    return UREFLECT_MOVE(*Found);
}

/// Assigns to the value at `Path`.
template <detail::Target O, class T>
TResult<void> SetValue(O&& Object, std::string_view Path, T&& Value) {
    return detail::AtPath(Object, Path, detail::FPathWalker::EMode::Write,
                          [&](const FValueRef& Target) { return Target.Set(UREFLECT_FORWARD(Value)); });
}

/// The value at `Path` itself, past any `Getter` or `Setter`.
template <detail::Target O>
TResult<FValueRef> FindValue(O&& Object, std::string_view Path) {
    FValueRef Found;
    UREFLECT_TRY(detail::AtPath(Object, Path, detail::FPathWalker::EMode::Raw,
                                [&](const FValueRef& Value) { return Found = Value, TResult<void>(); }));
    return Found;
}

} // namespace ureflect
