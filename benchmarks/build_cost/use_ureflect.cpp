#include "types.hpp"
#include "use.hpp"

template <class T>
static const auto* FindType(const char* Name) {
    if constexpr (std::is_base_of_v<ureflect::UObject, T>) {
        return ureflect::FindClass(Name);
    } else {
        return ureflect::FindStruct(Name);
    }
}

bool UseByName(const char* TypeName, const char* PropertyName, const char* MethodName) {
    const auto* Type = FindType<FSubject>(TypeName);
    if (!Type) return false;
    const ureflect::FProperty* Property = Type->FindProperty(PropertyName);
    const ureflect::UFunction* Function = Type->FindFunction(MethodName);
    FSubject Object;
    return Property && Function && Property->Set(Object, 7).HasValue() &&
           IsAsExpected(Object, *Function->Call<int>(Object, 1, 2.f));
}
