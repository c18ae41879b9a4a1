#include "types.hpp"
#include "use.hpp"

bool UseByName(const char* TypeName, const char* PropertyName, const char* MethodName) {
    const rttr::type Type = rttr::type::get_by_name(TypeName);
    FSubject Object;
    return Type.get_property(PropertyName).set_value(Object, 7) &&
           IsAsExpected(Object, Type.get_method(MethodName).invoke(Object, 1, 2.f).to_int());
}
