#include "workloads.hpp"

namespace {

entt::id_type Hash(const std::string& Name) { return entt::hashed_string::value(Name.data(), Name.size()); }

/// A release build of `cast` doesn't check the type.
template <class T>
T Checked(const entt::meta_any& Value) {
    const T* Result = Value.try_cast<T>();
    if (!Result) Fail("the value's type");
    return *Result;
}

void RunSums(const entt::meta_type& Type) {
    MeasureSum<FHero>("sum", [&](FHero& Object) {
        double Sum = 0;
        for (const auto& [Id, Property] : Type.data()) {
            const entt::meta_type Kind = Property.type();
            if (!Kind.is_arithmetic() || Kind.info() == entt::type_id<bool>()) continue;
            entt::meta_any Value = Property.get(Object);
            if (Value.allow_cast<double>()) Sum += Value.cast<double>();
        }
        return Sum;
    });
    MeasureSum<FHero>("sum", [&](FHero& Object) {
        double Sum = 0;
        for (const auto& [Id, Property] : Type.data()) {
            const entt::type_info& Kind = Property.type().info();
            if (Kind == entt::type_id<int>()) Sum += Property.get(Object).cast<int>();
            if (Kind == entt::type_id<float>()) Sum += Property.get(Object).cast<float>();
        }
        return Sum;
    });
}

} // namespace

void RunWorkloads() {
    // Passing the context saves each look-up a trip through the service locator.
    const entt::meta_ctx& Context = entt::locator<entt::meta_ctx>::value_or();
    const entt::meta_type Type = entt::resolve<FHero>();
    const auto FindProperty = [&](const std::string& Name) { return Type.data(Hash(Name)); };
    const auto FindMethod = [&](const std::string& Name) { return Type.func(Hash(Name)); };
    const auto IsNamed = [](const auto& Found, const std::string& Name) { return Found && Found.name() == Name; };

    MeasureFind(
        "find-type", ClassNames, [&](const std::string& Name) { return entt::resolve(Context, Hash(Name)); }, IsNamed);
    MeasureFind("find-property", PropertyNames, FindProperty, IsNamed);

    const auto Floats = FindAll(FloatNames, FindProperty);
    MeasureGet<FHero>("get", Floats, [](const entt::meta_data& Property, FHero& Object) {
        return Checked<float>(Property.get(Object));
    });
    MeasureSet<FHero>("set", Floats, [](const entt::meta_data& Property, FHero& Object, float Value) {
        return Property.set(Object, Value);
    });
    RunSums(Type);

    const auto Call = [](const entt::meta_func& Method, FHero& Object, int Amount, float Scale) {
        return Checked<int>(Method.invoke(Object, Amount, Scale));
    };
    MeasureCall<FHero>("call", FindAll(MethodNames, FindMethod), Call);
    MeasureCall<FHero>("call-by-name", MethodNames,
                       [&](const std::string& Name, FHero& Object, int Amount, float Scale) {
                           return Call(FindMethod(Name), Object, Amount, Scale);
                       });
    MeasureCall<FHero>("call-by-name", MethodNames,
                       [&](const std::string& Name, FHero& Object, int Amount, float Scale) {
                           return Checked<int>(Type.invoke(Hash(Name), Object, Amount, Scale));
                       });
}
