// ExecCommand: a console line calls an Exec function.
#pragma once

#include <ureflect/types/text_reader.hpp>

namespace ureflect {
namespace detail {

/// One overload's reading of a command's arguments.
UREFLECT_LAZY
struct TCommand {
    const UFunction* Function = nullptr;
    TBuffer<FValue> Values;
    /// Lower for parameters that accept less: "5" suits an integer better than a real, and a real better than text.
    std::size_t Looseness = 0;

    TResult<void> Read(FTextScanner Line) {
        const TRefRange<FParameter> Parameters = Function->Parameters();
        for (std::size_t I = 0; !Line.IsAtEnd(); ++I) {
            if (I == Parameters.size())
                return Fail(EError::WrongCount, {"too many arguments for ", Function->GetDeclaration()});
            const bool bView = IsBorrowedText(Parameters[I].GetType().Z_Table().Literal);
            const FType& Type = bView ? *Parameters[I].GetType().GetElementType() : Parameters[I].GetType();
            const bool bText = IsBetween(Type.GetKind(), ETypeKind::String, ETypeKind::Name);
            FTextReader Reader(Line);
            Reader.Stops = bText && I + 1 == Parameters.size() ? "" : " \t\r\n";
            TResult<FValue> Value = Reader.Make(Type);
            if (!Value) return Value.PassOn().In({"argument ", I + 1});
            Values.Add(UREFLECT_MOVE(*Value));
            Looseness += bText ? 2 : (Type.IsNumber() && !Type.IsInteger() ? 1 : 0);
        }
        return CheckShape(*Function, Values.Num(), nullptr);
    }

    TResult<FValue> Run(const FValueRef& Object) const {
        TBuffer<FValueRef> Arguments;
        for (std::size_t I = 0; I < Values.Num(); ++I) {
            Arguments.Add(Function->Parameters()[I].IsOut() ? Values[I].Ref() : Values[I].Ref().AsTemporary());
        }
        return Function->Invoke(Object, {Arguments.begin(), Arguments.Num()});
    }
};

using FCommand = TCommand<>;

UREFLECT_LAZY
UREFLECT_COLD TResult<FValue> Execute(const FValueRef& Given, std::string_view Text) {
    FTextScanner Line(Text);
    const std::string_view Name = Line.TakeUntil(" \t\r\n");
    const TResult<FValueRef> Object = Given.Z_Owner();
    const UStruct* const Type = Object && Object->IsValid() ? Object->GetType()->AsStruct() : nullptr;
    if (Type == nullptr) return Fail(EError::WrongObject, {Name, ": there is no object to run it on"});
    const TRefRange<UFunction> Exact = Type->FindFunctions(Name);
    const UFunction* const Named = FindLoosely(Type->Functions(), Exact.empty() ? nullptr : &Exact[0], Name);

    TResult<void> Problem = Fail(EError::NotFound, {Type->GetName(), " has no Exec function \"", Name, "\""});
    FCommand Best{nullptr, {}, ~std::size_t{0}};
    bool bTied = false;
    for (const UFunction& Function : Type->FindFunctions(Named != nullptr ? Named->GetName() : Name)) {
        if (!Function.Has(spec::Exec)) continue;
        FCommand Command{&Function, {}};
        const TResult<void> Done = Command.Read(Line);
        if (!Done) Problem = Done.PassOn().In({Type->GetName(), "::", Function.GetName()});
        if (!Done || Command.Looseness > Best.Looseness) continue;
        bTied = Command.Looseness == Best.Looseness;
        Best = UREFLECT_MOVE(Command);
    }
    if (Best.Function == nullptr) return Problem.PassOn();
    if (bTied)
        return Fail(EError::Ambiguous, {Type->GetName(), "::", Name, ": more than one overload suits the arguments"});
    return Best.Run(*Object);
}

} // namespace detail

/// Runs a line such as `Heal 5` on `Object`. Only `Exec` functions can be named, in any letter case. Arguments are
/// separated by spaces, in the text of `ImportText`; a last one that is a string takes the rest of the line.
template <detail::Target O>
TResult<FValue> ExecCommand(O&& Object, std::string_view Line) {
    return detail::Execute(detail::AsTarget(Object), Line);
}

} // namespace ureflect
