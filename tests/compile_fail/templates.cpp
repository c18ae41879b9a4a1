// A type that the compile-time helpers can't work on.
#include <ureflect/ureflect.hpp>

using namespace ureflect;

struct FPlain {};

struct FStats {
    GENERATED_USTRUCT_BODY(FStats)
    UPROPERTY(int, Score);
};

struct FBox {
    GENERATED_USTRUCT_BODY(FBox)
    UPROPERTY(FPlain, Contents);
};

struct FKey {
    auto operator<=>(const FKey&) const = default;
};

struct FKeyBox {
    GENERATED_USTRUCT_BODY(FKeyBox)
    UPROPERTY(FKey, Contents);
};

struct FForgot : FStats {};

struct FRemembered : FStats {
    GENERATED_USTRUCT_BODY(FRemembered, FStats)
};

struct FDeclared;

#if WRONG_unreflected // expect: FPlain | is not reflected; start it with | UREFLECT_STRUCT
void Visit(FPlain& Value) {
    ForEachProperty(Value, [](auto, auto&) {});
}
#elif CORRECTED
void Visit(FStats& Value) {
    ForEachProperty(Value, [](auto, auto&) {});
}
#endif

#if WRONG_pointer_for_object // expect: FStats | is a pointer | *
void Visit(FStats* Value) {
    ForEachProperty(Value, [](auto, auto&) {});
}
#elif CORRECTED
void Visit(FStats* Value) {
    ForEachProperty(*Value, [](auto, auto&) {});
}
#endif

#if WRONG_only_declared // expect: FDeclared | include the header that defines it
auto Count = PropertyCount<FDeclared>;
#elif CORRECTED
struct FDeclared {
    GENERATED_USTRUCT_BODY(FDeclared)
};
auto Count = PropertyCount<FDeclared>;
#endif

#if WRONG_iterate_without_body // expect: FForgot | no body macro | GENERATED_USTRUCT_BODY(Name
void List() {
    ForEachProperty<FForgot>([](auto) {});
}
#elif CORRECTED
void List() {
    ForEachProperty<FRemembered>([](auto) {});
}
#endif

#if WRONG_print_without_body // expect: FForgot | no body macro | GENERATED_USTRUCT_BODY(Name
auto Text = ToString(FForgot{});
#elif CORRECTED
auto Text = ToString(FRemembered{});
#endif

#if WRONG_compare_without_body // expect: FForgot | no body macro | GENERATED_USTRUCT_BODY(Name
bool bSame = Identical(FForgot{}, FForgot{});
#elif CORRECTED
bool bSame = Identical(FRemembered{}, FRemembered{});
#endif

#if WRONG_hash_without_body // expect: FForgot | no body macro | GENERATED_USTRUCT_BODY(Name
auto Hash = GetTypeHash(FForgot{});
#elif CORRECTED
auto Hash = GetTypeHash(FRemembered{});
#endif

#if WRONG_run_time_type_without_body // expect: FForgot | no body macro | GENERATED_USTRUCT_BODY(Name
const FType& Type = StaticType<FForgot>();
#elif CORRECTED
const FType& Type = StaticType<FRemembered>();
#endif

#if WRONG_no_such_property // expect: FStats | correct the name
int Read(const FStats& Stats) { return GetProperty<"Scroe">(Stats); }
#elif CORRECTED
int Read(const FStats& Stats) { return GetProperty<"Score">(Stats); }
#endif

#if WRONG_opaque_without_equality // expect: Contents | give that type an operator==
bool bEqual = Identical(FBox{}, FBox{});
#elif CORRECTED
bool bEqual = Identical(FKeyBox{}, FKeyBox{});
#endif

#if WRONG_opaque_without_order // expect: Contents | give that type an operator<
auto Order = Compare(FBox{}, FBox{});
#elif CORRECTED
auto Order = Compare(FKeyBox{}, FKeyBox{});
#endif

#if WRONG_result_by_reference // expect: a TResult owns its value; ask for a plain type
TResult<int&> Find(int& Value) { return Value; }
#elif CORRECTED
TResult<int*> Find(int& Value) { return &Value; }
#endif

#if WRONG_get_reference // expect: FStats | ask for a plain type
auto Get(const FProperty& Property, FStats& Stats) { return Property.Get<FStats&>(Stats); }
#elif CORRECTED
auto Get(const FProperty& Property, FStats& Stats) { return Property.Get<FStats>(Stats); }
#endif

#if WRONG_get_constant // expect: FStats | ask for a plain type | FValueRef::As
auto Get(FValueRef Value) { return Value.Get<const FStats>(); }
#elif CORRECTED
auto Get(FValueRef Value) { return Value.Get<FStats>(); }
#endif

#if WRONG_call_for_constant // expect: FStats | ask for a plain type
auto Call(FStats& Stats) { return CallFunction<const FStats>(Stats, "Doubled"); }
#elif CORRECTED
auto Call(FStats& Stats) { return CallFunction<FStats>(Stats, "Doubled"); }
#endif
