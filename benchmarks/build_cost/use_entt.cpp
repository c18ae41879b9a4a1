#include "types.hpp"
#include "use.hpp"

bool UseByName(const char* TypeName, const char* PropertyName, const char* MethodName) {
    const entt::meta_type Type = entt::resolve(entt::hashed_string::value(TypeName));
    FSubject Object;
    if (!Type || !Type.set(entt::hashed_string::value(PropertyName), Object, 7)) return false;
    const entt::meta_any Result = Type.invoke(entt::hashed_string::value(MethodName), Object, 1, 2.f);
    return Result && IsAsExpected(Object, Result.cast<int>());
}
