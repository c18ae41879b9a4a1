// Signatures and bindings that a delegate can't take. None has a name to report.
#include <ureflect/ureflect.hpp>

using namespace ureflect;

class AHero : public UObject {
    GENERATED_BODY(AHero, UObject)
public:
    void OnHit(float Amount);
    void OnDied();
};

struct FToken {
    FToken() = default;
    FToken(FToken&&) = default;
};

#if WRONG_reference_result // expect: a delegate returns a value; return a pointer
TDelegate<int&()> Lookup;
#elif CORRECTED
TDelegate<int*()> Lookup;
#endif

#if WRONG_multicast_result // expect: write TMulticastDelegate<void(Parameters...)>
TMulticastDelegate<bool(int)> OnAsked;
#elif CORRECTED
TMulticastDelegate<void(int)> OnAsked;
#endif

#if WRONG_multicast_without_signature // expect: write TMulticastDelegate<void(Parameters...)>
TMulticastDelegate<float> OnScaled;
#elif CORRECTED
TMulticastDelegate<void(float)> OnScaled;
#endif

#if WRONG_single_without_signature // expect: write TDelegate<Result(Parameters...)>
TDelegate<float> OnMoved;
#elif CORRECTED
TDelegate<void(float)> OnMoved;
#endif

#if WRONG_multicast_rvalue // expect: take them by value or by reference, not by &&
TMulticastDelegate<void(FToken&&)> OnGiven;
#elif CORRECTED
TMulticastDelegate<void(const FToken&)> OnGiven;
#endif

#if WRONG_lambda_without_copy // expect: a delegate copies its bindings | by reference or in a std::shared_ptr
void Keep(TDelegate<void()>& Delegate) {
    Delegate.BindLambda([Token = FToken{}] {});
}
#elif CORRECTED
void Keep(TDelegate<void()>& Delegate, FToken& Token) {
    Delegate.BindLambda([&Token] { static_cast<void>(Token); });
}
#endif

#if WRONG_lambda_parameters // expect: the lambda can't be called with the delegate's parameters; give it the same ones
void Listen(TMulticastDelegate<void(float)>& Delegate) {
    Delegate.AddLambda([] {});
}
#elif CORRECTED
void Listen(TMulticastDelegate<void(float)>& Delegate) {
    Delegate.AddLambda([](float) {});
}
#endif

#if WRONG_method_parameters // expect: the method can't be called with the delegate's parameters; give it the same ones
void Listen(TMulticastDelegate<void(float)>& Delegate, AHero* Hero) { Delegate.AddUObject(Hero, &AHero::OnDied); }
#elif CORRECTED
void Listen(TMulticastDelegate<void(float)>& Delegate, AHero* Hero) { Delegate.AddUObject(Hero, &AHero::OnHit); }
#endif
