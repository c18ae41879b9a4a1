// Calls that convert their arguments, and the choice among overloads.
#pragma once

#include <ureflect/describe/buffer.hpp>
#include <ureflect/types/function.hpp>
#include <ureflect/types/value_elements.hpp>

namespace ureflect {
namespace detail {

inline EMatch MatchParameter(const FParameter& Parameter, const FValueRef& Given) {
    const FType& Type = Parameter.GetType();
    const FValueRef From = Type.GetKind() == ETypeKind::Value ? Given : Given.Z_Unwrapped();
    const bool bByReference = Parameter.IsOut() || Parameter.Z_Passing() == EPassing::ConstReference;
    if (Parameter.IsOut() && (From.IsReadOnly() || From.Z_IsMovable())) return EMatch::None;
    if (From.AddressAs(Type) != nullptr && (bByReference || Type == *From.GetType())) {
        return Type == *From.GetType() ? EMatch::Exact : EMatch::Close;
    }
    return Parameter.IsOut() ? EMatch::None : Match(Type, From, true);
}

/// Finds the address that a thunk takes for one argument, making a copy in `Temporary` where it needs one.
inline TResult<void> BindArgument(const FParameter& Parameter, const FValueRef& Given, FValue& Temporary,
                                  void*& Address) {
    const FType& Type = Parameter.GetType();
    const FValueRef From = Type.GetKind() == ETypeKind::Value ? Given : Given.Z_Unwrapped();
    if (MatchParameter(Parameter, Given) == EMatch::None) {
        if (!Parameter.IsOut()) return WrongType(Type, From);
        return Fail(EError::WrongType,
                    {"an out-parameter needs a variable of type ", Type.GetName(), " that isn't const"});
    }
    const bool bConsumed = Parameter.Z_Passing() == EPassing::RvalueReference ||
                           (Parameter.Z_Passing() == EPassing::Value && !Type.IsTriviallyCopyable());
    Address = bConsumed && !From.Z_IsMovable() ? nullptr : From.AddressAs(Type);
    if (Address != nullptr) return {};
    UREFLECT_TRY(MakeAs(Temporary, Type, From.AsReadOnly(), true));
    Address = Temporary.Z_Address();
    return {};
}

/// Whether some value of `From` converts to `To`. Asked before a call, so that a wrong type changes nothing.
inline bool MayConvert(const FType& To, const FType& From) {
    using enum ETypeKind;
    const ETypeKind Kind = To.GetKind();
    const ELiteral Literal = From.Z_Table().Literal;
    if (To == From || Kind == Void || Kind == Value || From.GetKind() == Value) return true;
    if (Kind == Optional || Kind == Stored) return MayConvert(*To.GetElementType(), From);
    if (Kind == Variant) return AlternativeFor(To, From) >= 0;
    if (Kind == String || Kind == Name)
        return IsBetween(From.GetKind(), String, Name) || Literal == ELiteral::View || Literal == ELiteral::CharPointer;
    return (IsNumber(Kind) && From.IsNumber()) || (PointsToObject(Kind) && PointsToObject(From.GetKind())) ||
           (Kind == ClassPtr && From.GetKind() == ClassPtr);
}

inline TResult<void> BindObject(const UFunction& Function, const FValueRef& Given, void*& Address) {
    if (Function.IsStatic()) return {};
    const TResult<FValueRef> Object = Given.Z_Owner();
    Address = Object ? Object->AddressAs(Function.GetOwner()) : nullptr;
    if (Address == nullptr)
        return Fail(EError::WrongObject, {"can't be called on ", Object ? Object->GetTypeName() : "nothing"});
    if (Object->IsReadOnly() && !Function.IsConst()) return Fail(EError::ReadOnly, {"isn't const, and the object is"});
    return {};
}

inline TResult<void> CheckShape(const UFunction& Function, std::size_t Count, const FType* Wanted) {
    const std::size_t Most = Function.Parameters().size();
    const FType& Returned = Function.GetReturnType();
    if (Count < Function.GetRequiredCount() || Count > Most) {
        return Fail(EError::WrongCount, {"was given ", Count, Count == 1 ? " argument" : " arguments", ", but is ",
                                         Function.GetDeclaration()});
    }
    if (Wanted != nullptr && !MayConvert(*Wanted, Returned)) {
        return Fail(EError::WrongType,
                    {"returns ", Returned.GetName(), ", which doesn't convert to ", Wanted->GetName()});
    }
    const bool bDropped = Wanted != nullptr && Wanted->GetKind() == ETypeKind::Void;
    if (Function.Z_Row().Signature->Rows[0].Passing != EPassing::Value && !bDropped && !Returned.CanCopy()) {
        return Fail(EError::Unsupported, {"returns a reference to ", Returned.GetName(), ", which can't be copied"});
    }
    return {};
}

/// Room for a call's arguments, on the stack unless there are many.
class FCallFrame {
public:
    explicit FCallFrame(std::size_t Count)
        : Addresses(Count > Few ? new void*[Count] : FewAddresses),
          Temporaries(Count > Few ? new FValue[Count] : FewTemporaries) {}
    FCallFrame(const FCallFrame&) = delete;
    FCallFrame& operator=(const FCallFrame&) = delete;
    ~FCallFrame() {
        if (Addresses == FewAddresses) return;
        delete[] Addresses;
        delete[] Temporaries;
    }

    TResult<void> Bind(TRefRange<FParameter> Parameters, FArguments Arguments) {
        for (std::size_t I = 0; I < Arguments.Num(); ++I) {
            const TResult<void> Bound = BindArgument(Parameters[I], Arguments[I], Temporaries[I], Addresses[I]);
            if (Bound) continue;
            const std::string_view Name = Parameters[I].GetName();
            return Bound.PassOn().In({"argument ", I + 1, Name.empty() ? "" : " (", Name, Name.empty() ? "" : ")"});
        }
        return {};
    }
    [[nodiscard]] void* const* GetAddresses() const { return Addresses; }

private:
    static constexpr std::size_t Few = 6;
    void* FewAddresses[Few]{};
    FValue FewTemporaries[Few];
    void** Addresses;
    FValue* Temporaries;
};

inline TResult<void> RunCall(const UFunction& Function, FThunk Code, const FValueRef& Object, FArguments Arguments,
                             const FType* Wanted, FValue& Out) {
    void* Self = nullptr;
    FCallFrame Frame(Arguments.Num() <= Function.Parameters().size() ? Arguments.Num() : 0);
    UREFLECT_TRY(BindObject(Function, Object, Self));
    UREFLECT_TRY(CheckShape(Function, Arguments.Num(), Wanted));
    UREFLECT_TRY(Frame.Bind(Function.Parameters(), Arguments));

    const FType& Returned = Function.GetReturnType();
    const bool bOwned =
        Function.Z_Row().Signature->Rows[0].Passing == EPassing::Value && Returned.GetKind() != ETypeKind::Void;
    const void* Referenced = nullptr;
    FValue Result;
    if (!Code(Self, Frame.GetAddresses(), bOwned ? Result.Z_Reserve(Returned) : static_cast<void*>(&Referenced),
              Arguments.Num())) {
        if (Code != Function.Z_Row().Thunk)
            return Fail(EError::Refused, {"its _Validate function refused the arguments"});
        return Fail(EError::Ambiguous, {"C++ can't tell its overloads apart with so few arguments; pass them all"});
    }
    if (bOwned) Result.Z_Commit();
    if ((Wanted != nullptr && Wanted->GetKind() == ETypeKind::Void) || Returned.GetKind() == ETypeKind::Void) return {};
    if (Wanted == nullptr && Returned.GetKind() == ETypeKind::Value) {
        Out = *static_cast<const FValue*>(bOwned ? Result.Z_Address() : Referenced);
    } else if (Wanted == nullptr && IsBorrowedText(Returned.Z_Table().Literal)) {
        // It may point into a converted argument. A null pointer has no text, and leaves the result empty.
        static_cast<void>(
            MakeAs(Out, *Returned.GetElementType(), bOwned ? Result.Ref() : FValueRef(Returned, Referenced)));
    } else if (bOwned && (Wanted == nullptr || *Wanted == Returned)) {
        Out = UREFLECT_MOVE(Result);
    } else {
        const TResult<void> Made = MakeAs(Out, Wanted != nullptr ? *Wanted : Returned,
                                          bOwned ? Result.Ref().AsTemporary() : FValueRef(Returned, Referenced));
        if (!Made) return Made.PassOn().In({"it ran, but its result is lost"});
    }
    return {};
}

/// How well the object, and then each argument, suits a function.
inline EMatch MatchAt(const UFunction& Function, bool bConstObject, FArguments Arguments, std::size_t Position) {
    if (Position > 0) return MatchParameter(Function.Parameters()[Position - 1], Arguments[Position - 1]);
    if (Arguments.Num() < Function.GetRequiredCount() || Arguments.Num() > Function.Parameters().size())
        return EMatch::None;
    if (Function.IsStatic() || Function.IsConst() == bConstObject) return EMatch::Exact;
    return bConstObject ? EMatch::None : EMatch::Close;
}

/// Between equal matches, a variable prefers `&` and a temporary `&&`. Lower is better.
inline int BindingRank(const FParameter& Parameter, const FValueRef& Given, EMatch Match) {
    if (Parameter.Z_Passing() == EPassing::RvalueReference)
        return Given.Z_IsMovable() || Match != EMatch::Exact ? -1 : 1;
    return Parameter.IsOut() ? -1 : 0;
}

/// As in C++: no worse for any argument, and better for one. With no rival, whether it can be called at all.
inline bool IsBetter(const UFunction& Function, const UFunction* Rival, bool bConstObject, FArguments Arguments) {
    bool bBetter = Rival == nullptr;
    for (std::size_t I = 0; I <= Arguments.Num(); ++I) {
        const EMatch Own = MatchAt(Function, bConstObject, Arguments, I);
        const EMatch Other = Rival != nullptr ? MatchAt(*Rival, bConstObject, Arguments, I) : EMatch::Wrapped;
        if (Own > Other) return false;
        const int Binding = Rival != nullptr && I > 0 && Own == Other
                                ? Order(BindingRank(Function.Parameters()[I - 1], Arguments[I - 1], Own),
                                        BindingRank(Rival->Parameters()[I - 1], Arguments[I - 1], Own))
                                : 0;
        if (Binding > 0) return false;
        bBetter = bBetter || Own < Other || Binding < 0;
    }
    return bBetter;
}

UREFLECT_COLD inline FFailure NoSingleOverload(EError Code, TRefRange<UFunction> Overloads, FArguments Arguments) {
    std::string Text;
    for (std::size_t I = 0; I < Arguments.Num(); ++I)
        AppendParts(Text, {I == 0 ? "" : ", ", Arguments[I].GetTypeName()});
    for (std::size_t I = 0; I < Overloads.size(); ++I)
        AppendParts(Text, {I == 0 ? "); there are " : " and ", Overloads[I].GetDeclaration()});
    return Fail(Code, {Overloads[0].GetOwner().GetName(), "::", Overloads[0].GetName(),
                       Code == EError::Ambiguous ? ": more than one overload suits (" : ": no overload suits (", Text});
}

UREFLECT_NOINLINE inline TResult<FValue> InvokeByName(const FValueRef& Given, std::string_view Name,
                                                      FArguments Arguments, const FType* Wanted) {
    const TResult<FValueRef> Object = Given.Z_Owner();
    const UStruct* const Type = Object && Object->IsValid() ? Object->GetType()->AsStruct() : nullptr;
    if (Type == nullptr)
        return Fail(EError::WrongObject, {Name, ": can't be called on ", Object ? Object->GetTypeName() : "nothing"});
    const TRefRange<UFunction> Overloads = Type->FindFunctions(Name);
    if (Overloads.empty()) return Fail(EError::NotFound, {Type->GetName(), " has no function \"", Name, "\""});
    const UFunction* Best = &Overloads[0];
    if (Overloads.size() > 1) {
        const bool bConst = Object->IsReadOnly();
        Best = nullptr;
        for (const UFunction& Function : Overloads)
            Best = IsBetter(Function, Best, bConst, Arguments) ? &Function : Best;
        if (Best == nullptr) return NoSingleOverload(EError::WrongType, Overloads, Arguments);
        for (const UFunction& Rival : Overloads) {
            if (&Rival != Best && IsBetter(Rival, nullptr, bConst, Arguments) &&
                !IsBetter(*Best, &Rival, bConst, Arguments)) {
                return NoSingleOverload(EError::Ambiguous, Overloads, Arguments);
            }
        }
    }
    return Best->Z_Invoke(Best->Z_Row().Thunk, *Object, Arguments, Wanted);
}

template <class R, class O, class... A>
UREFLECT_NOINLINE TResult<R> CallByNameConverting(O& Object, std::string_view Name, A&&... Arguments) {
    if constexpr (Reflected<O>) {
        if (const UFunction* Only = InstanceOf(Object).Type->FindFunction(Name))
            return Only->Call<R>(Object, UREFLECT_FORWARD(Arguments)...);
    }
    const FValueRef Refs[] = {AsArgument(UREFLECT_FORWARD(Arguments))..., FValueRef()};
    return TakeValue<R>(InvokeByName(AsTarget(Object), Name, {Refs, sizeof...(A)}, WantedType<R>()));
}

} // namespace detail

UREFLECT_NOINLINE inline TResult<FValue> UFunction::Z_Invoke(detail::FThunk Code, const FValueRef& Object,
                                                             FArguments Arguments, const FType* Wanted) const {
    FValue Result;
    const TResult<void> Done = detail::RunCall(*this, Code, Object, Arguments, Wanted, Result);
    if (!Done) return Done.PassOn().In({Owner->GetName(), "::", Name});
    return Result;
}

/// Calls the function of `Object` with this name, picking among overloads by the arguments' types.
template <class R = void, detail::Target O, class... A>
UREFLECT_INLINE TResult<R> CallFunction(O&& Object, std::string_view Name, A&&... Arguments) {
    if constexpr (Reflected<O>) {
        const detail::FInstance Instance = detail::InstanceOf(Object);
        const UFunction* const Function = Instance.Type->FindFunction(Name);
        if (Function != nullptr && Function->Z_TakesDirectly<R, O, A...>(*Instance.Type)) [[likely]] {
            return Function->Z_CallDirectly<R>(Instance.Anchor, Arguments...);
        }
    } else if constexpr (std::is_pointer_v<std::remove_reference_t<O>>) {
        if (Object != nullptr) return CallFunction<R>(*Object, Name, UREFLECT_FORWARD(Arguments)...);
    }
    return detail::Detach(detail::CallByNameConverting<R, std::remove_reference_t<O>, A...>(
        Object, Name, UREFLECT_FORWARD(Arguments)...));
}

/// The same with arguments gathered at run time.
inline TResult<FValue> InvokeFunction(const FValueRef& Object, std::string_view Name, FArguments Arguments = {}) {
    return detail::InvokeByName(Object, Name, Arguments, nullptr);
}

} // namespace ureflect
