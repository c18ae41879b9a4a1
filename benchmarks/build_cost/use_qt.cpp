#include "types.hpp"
#include "use.hpp"

template <class T>
static bool Use(const QMetaProperty& Property, const QMetaMethod& Method) {
    T Object;
    int Result = 0;
    if constexpr (std::is_base_of_v<QObject, T>) {
        Property.write(&Object, 7);
        Method.invoke(&Object, Q_RETURN_ARG(int, Result), Q_ARG(int, 1), Q_ARG(float, 2.f));
    } else {
        Property.writeOnGadget(&Object, 7);
        Method.invokeOnGadget(&Object, Q_RETURN_ARG(int, Result), Q_ARG(int, 1), Q_ARG(float, 2.f));
    }
    return IsAsExpected(Object, Result);
}

bool UseByName(const char* TypeName, const char* PropertyName, const char* MethodName) {
    // Qt knows a QObject class by the name of a pointer to it.
    const char* Suffix = std::is_base_of_v<QObject, FSubject> ? "*" : "";
    const QMetaObject* Type = QMetaType::fromName(QByteArray(TypeName) + Suffix).metaObject();
    return Type && Use<FSubject>(Type->property(Type->indexOfProperty(PropertyName)),
                                 Type->method(Type->indexOfMethod(QByteArray(MethodName) + "(int,float)")));
}
